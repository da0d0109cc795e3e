/** The totals of some statistics, if block b occurred `weights[b]` times. */
import { LANES, type Workspace } from './kernels/workspace.js';

/** One statistic, in the blocks where it is not 0. */
export interface Column {
  blocks: number[];
  sums: number[];
}

/** How many running sums `weightedSum` has. The last digit of a total depends on it. */
const STRANDS = 4;

/** `sums` holds `width` statistics for each block in turn. */
export function columnsOf(sums: ArrayLike<number>, width: number): Column[] {
  const count = sums.length / width;
  const columns: Column[] = [];
  for (let i = 0; i < width; i++) {
    const column: Column = { blocks: [], sums: [] };
    for (let block = 0; block < count; block++) {
      const sum = sums[block * width + i];
      if (sum === 0) continue;
      column.blocks.push(block);
      column.sums.push(sum);
    }
    columns.push(column);
  }
  return columns;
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
  const laidOut = space.put(
    Int32Array,
    columns.flatMap((one) => layOut(space, one, strands)),
  );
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
  const ofBlocks = space.put(Int16Array, blocks);
  return areSmallCounts(sums)
    ? [ofBlocks, space.put(Int16Array, sums), sums.length, 0]
    : [ofBlocks, space.put(Float64Array, sums), sums.length, strands];
}

/** Whole numbers of 16 bits. A resample draws at most 1,024 blocks, so their total fits 32. */
function areSmallCounts(sums: number[]): boolean {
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
