/** The totals of some statistics, if block b occurred `weights[b]` times. */
import { LANES, type Workspace } from './kernels/workspace.js';

/** One statistic, in the blocks where it is not 0. */
export interface Column {
  blocks: Int32Array;
  sums: Float64Array;
}

/** How many running sums `weightedSum` has. The last digit of a total depends on it. */
const STRANDS = 4;

/** `sums` holds `width` statistics for each block in turn. */
export function columnsOf(sums: ArrayLike<number>, width: number): Column[] {
  const count = sums.length / width;
  const [blocks, own] = [new Int32Array(count), new Float64Array(count)];
  return Array.from({ length: width }, (_, i) => {
    let length = 0;
    for (let block = 0; block < count; block++) {
      blocks[length] = block;
      own[length] = sums[block * width + i];
      if (own[length] !== 0) length++;
    }
    return { blocks: blocks.slice(0, length), sums: own.slice(0, length) };
  });
}

/**
 * Fills `values` with what `value` gives when `totals` has each column's `weightedSum` in a resample
 * of the workspace. With one strand, the totals are those of a plain loop instead.
 */
export function weighAll(
  space: Workspace,
  columns: readonly Column[],
  totals: Float64Array,
  value: () => number | null,
  values: Float64Array,
  strands = STRANDS,
): void {
  const width = columns.length;
  const laidOut = space.put(new Int32Array(columns.flatMap((one) => layOut(space, one, strands))));
  const address = space.allocate(width * LANES * 8);
  const ofTile = space.doubles(address, width * LANES);
  const { tiles, kernels } = space;
  for (let tile = 0; tile < tiles.length; tile++) {
    kernels.weighColumns(tiles[tile], laidOut, width, address);
    for (let lane = 0; lane < LANES; lane++) {
      for (let i = 0; i < width; i++) totals[i] = ofTile[i * LANES + lane];
      values[tile * LANES + lane] = value() ?? NaN;
    }
  }
}

/** The fields of the kernels' `Column`. */
function layOut(space: Workspace, { blocks, sums }: Column, strands: number): number[] {
  const { length } = sums;
  const put16 = (values: ArrayLike<number>): number => {
    const even = new Int16Array(length + (length % 2));
    even.set(values);
    return space.put(even);
  };
  return areSmallCounts(sums)
    ? [put16(blocks), put16(sums), length, 0]
    : [put16(blocks), space.put(sums), length, strands];
}

/** Whole numbers of 16 bits. A resample draws at most 1,024 blocks, so their total fits 32. */
function areSmallCounts(sums: Float64Array): boolean {
  for (let at = 0; at < sums.length; at++) if ((sums[at] << 16) >> 16 !== sums[at]) return false;
  return true;
}

/** Four running sums let the processor overlap the additions. */
export function weightedSum({ blocks, sums }: Column, weights: ArrayLike<number>): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < blocks.length; at += 4) {
    a += weights[blocks[at]] * sums[at];
    b += weights[blocks[at + 1]] * sums[at + 1];
    c += weights[blocks[at + 2]] * sums[at + 2];
    d += weights[blocks[at + 3]] * sums[at + 3];
  }
  for (; at < blocks.length; at++) a += weights[blocks[at]] * sums[at];
  return a + b + c + d;
}
