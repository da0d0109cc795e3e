import { type ArchiveEntry, isExecutable } from './archive-entry.js';
import type { Budget } from './budget.js';
import { decoding, linked } from './refusals.js';

/** The POSIX and GNU marks. Both hold a NUL, so no text file has them. */
export const isTar = (bytes: Buffer): boolean =>
  ['ustar\x0000', 'ustar  \0'].includes(bytes.toString('latin1', 257, 265));

export async function listTar(
  file: string,
  bytes: Buffer,
  budget: Budget,
): Promise<ArchiveEntry[]> {
  const { default: tar } = await import('tar-stream');
  return decoding(file, async () => {
    const entries: ArchiveEntry[] = [];
    const extract = tar.extract();
    extract.end(bytes);
    for await (const entry of extract) {
      budget.spendMembers(file, 1);
      const { name, type, mode = 0 } = entry.header;
      if (type === 'directory') continue;
      // The chunks are views of `bytes`, so keeping them costs nothing.
      const chunks: Buffer[] = [];
      for await (const chunk of entry) chunks.push(chunk as Buffer);
      const isFile = type === 'file' || type === 'contiguous-file';
      entries.push({
        name,
        cost: 0,
        executable: isExecutable(mode),
        read: (member) =>
          isFile ? Promise.resolve(Buffer.concat(chunks)) : Promise.reject(linked(member)),
      });
    }
    return entries;
  });
}
