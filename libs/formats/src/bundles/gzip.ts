import { createGunzip } from 'node:zlib';
import type { Limits } from '../limits.js';
import type { Source, Watch } from '../source.js';
import { Budget } from './budget.js';
import { joinPieces, PIECE_BYTES, type Pieces } from './pieces.js';
import { decoding } from './refusals.js';

/** Output beyond this is first only measured, so that a bomb is refused without being held. */
const TRUSTED_BYTES = 64 * 1024 * 1024;

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The source's content, gunzipped if it is gzip and otherwise as it is. */
export function gunzipped(source: Source, limits: Limits): Source {
  return gunzippedWithin(source, new Budget(limits));
}

/** As `gunzipped`, charging the budget only for the first read. */
export function gunzippedWithin(source: Source, budget: Budget): Source {
  const file = source.name;
  let spent = 0;
  return {
    name: source.name,
    async read(watch) {
      const bytes = await source.read(watch && unlessGzip(watch));
      if (!isGzip(bytes)) return bytes;
      const checkSize = (size: number): void => budget.checkBytes(file, size - spent);
      const content = await gunzip(file, bytes, checkSize, watch);
      budget.spendBytes(file, content.length - spent);
      spent = content.length;
      return content;
    },
  };
}

/** Passes on a file's pieces only if they are its content, and not yet to be gunzipped. */
function unlessGzip(watch: Watch): Watch {
  let isPacked: boolean | undefined;
  return (piece, size) => {
    isPacked ??= isGzip(piece);
    if (!isPacked) watch(piece, size);
  };
}

export const gunzippedPieces =
  (bytes: Buffer): Pieces =>
  () =>
    createGunzip({ chunkSize: PIECE_BYTES }).end(bytes);

/** `checkSize` sees the output grow, and stops it by throwing. */
export function gunzip(
  file: string,
  bytes: Buffer,
  checkSize: (size: number) => void,
  watch?: Watch,
): Promise<Buffer> {
  const pieces = gunzippedPieces(bytes);
  return decoding(file, async () => {
    const kept: Buffer[] = [];
    let size = 0;
    for await (const piece of pieces()) {
      size += piece.length;
      checkSize(size);
      watch?.(piece);
      if (size <= TRUSTED_BYTES) kept.push(piece);
      else kept.length = 0;
    }
    return size <= TRUSTED_BYTES ? Buffer.concat(kept) : joinPieces(pieces(), size);
  });
}
