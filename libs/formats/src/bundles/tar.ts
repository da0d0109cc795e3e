import { Readable } from 'node:stream';
import type { Header } from 'tar-stream';
import type { Watch } from '../source.js';
import { type ArchiveEntry, isExecutable } from './archive-entry.js';
import type { Budget } from './budget.js';
import { type Pieces, SMALL_BYTES } from './pieces.js';
import { damaged, decoding, linked } from './refusals.js';

/** The POSIX and GNU marks. Both hold a NUL, so no text file has them. */
export const isTar = (bytes: Buffer): boolean =>
  ['ustar\x0000', 'ustar  \0'].includes(bytes.toString('latin1', 257, 265));

interface Member {
  /** Its position in the archive. */
  at: number;
  header: Header;
  pieces: AsyncIterable<Buffer>;
}

/**
 * A tar has no directory, so listing it goes through all of it. One that comes in pieces is charged to
 * the budget here, and its large members are not kept until one of them is read.
 */
export function listTar(
  file: string,
  content: Buffer | Pieces,
  budget: Budget,
): Promise<ArchiveEntry[]> {
  const isInMemory = Buffer.isBuffer(content);
  const pieces: Pieces = isInMemory ? () => [content] : content;
  const kept = new Map<number, Buffer[]>();
  const waiting = new Set<number>();

  const keep = async (member: Member, watch?: Watch): Promise<void> => {
    // These are views, so keeping those of a tar in memory costs nothing.
    const views: Buffer[] = [];
    for await (const view of member.pieces) {
      watch?.(view, member.header.size);
      views.push(view);
    }
    kept.set(member.at, views);
    waiting.delete(member.at);
  };

  /** Each pass starts from the beginning. So once a member has passed `watch`, one more fetches all the rest. */
  const fetch = async (wanted: number, watch?: Watch): Promise<void> => {
    for await (const member of membersOf(pieces)) {
      if (member.at !== wanted) continue;
      await keep(member, watch);
      break;
    }
    if (waiting.size === 0) return;
    for await (const member of membersOf(pieces)) if (waiting.has(member.at)) await keep(member);
  };

  return decoding(file, async () => {
    const entries: ArchiveEntry[] = [];
    for await (const member of membersOf(isInMemory ? pieces : charged(file, pieces, budget))) {
      budget.spendMembers(file, 1);
      const { name, type, mode, size } = member.header;
      if (type === 'directory') continue;
      const { at } = member;
      if (isInMemory || size <= SMALL_BYTES) await keep(member);
      else waiting.add(at);
      const isFile = type === 'file' || type === 'contiguous-file';
      entries.push({
        name,
        cost: 0,
        executable: isExecutable(mode),
        async read(shown, watch) {
          if (!isFile) throw linked(shown);
          if (waiting.has(at)) await decoding(shown, () => fetch(at, watch));
          const views = kept.get(at);
          if (!views) throw damaged(shown, 'it changed while it was read');
          return Buffer.concat(views);
        },
      });
    }
    return entries;
  });
}

const charged = (file: string, pieces: Pieces, budget: Budget): Pieces =>
  async function* () {
    for await (const piece of pieces()) {
      budget.spendBytes(file, piece.length);
      yield piece;
    }
  };

/** A member's pieces must be taken before the next member is, or are skipped. */
async function* membersOf(pieces: Pieces): AsyncGenerator<Member> {
  const { default: tar } = await import('tar-stream');
  const extract = tar.extract();
  const input = Readable.from(pieces(), { highWaterMark: 1 });
  input.on('error', (error) => extract.destroy(error)).pipe(extract);
  try {
    let at = 0;
    for await (const entry of extract) {
      yield { at: at++, header: entry.header, pieces: entry as AsyncIterable<Buffer> };
      entry.resume();
    }
  } finally {
    input.destroy();
  }
}
