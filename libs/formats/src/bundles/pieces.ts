/** Content that comes piece by piece, so that it can be refused before it is all in memory. */
import type { Watch } from '../source.js';

/** Each call starts again from the first byte. */
export type Pieces = () => AsyncIterable<Buffer> | Iterable<Buffer>;

export const PIECE_BYTES = 256 * 1024;
/** A file up to this size is read in one go, which is quicker. */
export const SMALL_BYTES = 16 * 1024 * 1024;

/** The first `length` bytes, or fewer if that is all. */
export async function startOf(pieces: Pieces, length: number): Promise<Buffer> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const piece of pieces()) {
    kept.push(piece);
    size += piece.length;
    if (size >= length) break;
  }
  return Buffer.concat(kept, Math.min(size, length));
}

/**
 * Joins pieces that should come to `size` bytes. If they come to more, it stops one byte over. The room
 * takes no memory until it is written to.
 */
export async function joinPieces(
  pieces: ReturnType<Pieces>,
  size: number,
  watch?: Watch,
): Promise<Buffer> {
  const content = Buffer.alloc(size + 1);
  let filled = 0;
  for await (const piece of pieces) {
    const copied = piece.copy(content, filled);
    // A watcher that keeps this view keeps no second copy.
    watch?.(content.subarray(filled, filled + copied), size);
    filled += copied;
    if (filled > size) break;
  }
  return content.subarray(0, filled);
}
