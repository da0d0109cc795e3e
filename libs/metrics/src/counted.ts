/**
 * Metrics that count by class. With thousands of classes, a block of rows has few of them, so a
 * table of every count in every block would be large and nearly all zeros.
 */
import type { Blocks, RowTally } from './metric.js';
import { blockOf, checkBlocks, checkWeights } from './rows.js';
import { type SummedStatistics, tallySums } from './summed.js';

/** Up to this many statistics, the full table is small, and quicker to weigh. */
export const MOST_IN_FULL_TABLE = 128;

/** One block's statistics that are not 0: the one at `places[i]` is `counts[i]`. */
interface BlockCounts {
  rows: number;
  places: Int32Array;
  counts: Float64Array;
}

/**
 * As `tallySums`. Where the statistics are many and `whole`, so that their sums are exact in any
 * order, it keeps only those that are not 0.
 */
export function tallyCounts(statistics: SummedStatistics, blocks?: Blocks): RowTally {
  const { width, add, value } = statistics;
  if (!statistics.whole || width <= MOST_IN_FULL_TABLE) return tallySums(statistics, blocks);
  checkBlocks(blocks, statistics.rows);
  const byBlock = countBlocks(statistics, blocks);
  const totals = new Float64Array(width);
  const rows = byBlock.reduce((total, block) => total + addBlock(totals, block, 1), 0);
  let weighted: Float64Array | undefined;
  const valueOf = (sums: Float64Array, size: number): number | null =>
    size === 0 ? null : value(sums, size);

  return {
    value(weights) {
      checkWeights(weights, blocks);
      if (!weights) return valueOf(totals, rows);
      weighted = weighted?.fill(0) ?? new Float64Array(width);
      let size = 0;
      for (let at = 0; at < byBlock.length; at++) {
        if (weights[at] !== 0) size += addBlock(weighted, byBlock[at], weights[at]);
      }
      return valueOf(weighted, size);
    },
    rareSpread: statistics.rareSpread?.(totals, rows),
    withoutEach() {
      const rest = totals.slice();
      return byBlock.map((block) => {
        const without = valueOf(rest, rows + addBlock(rest, block, -1));
        addBlock(rest, block, 1);
        return without;
      });
    },
    part: (some, dealt) =>
      tallyCounts(
        { ...statistics, rows: some.length, add: (row, into, at) => add(some[row], into, at) },
        dealt,
      ),
  };
}

/** Adds a block `weight` times, and returns how many rows that is. */
function addBlock(sums: Float64Array, block: BlockCounts, weight: number): number {
  const { places, counts } = block;
  for (let i = 0; i < places.length; i++) sums[places[i]] += weight * counts[i];
  return weight * block.rows;
}

/** Counts one block at a time, in the same room. */
function countBlocks({ rows, width, add }: SummedStatistics, blocks?: Blocks): BlockCounts[] {
  // Each block's rows are a chain: `last` is where it starts, and `before` leads on.
  const last = new Int32Array(blocks?.count ?? 1).fill(-1);
  const before = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const block = blockOf(blocks, row);
    if (block < 0) continue;
    before[row] = last[block];
    last[block] = row;
  }

  const sums = new Float64Array(width);
  const found = new Int32Array(width);
  return Array.from(last, (start) => {
    let size = 0;
    for (let row = start; row >= 0; row = before[row], size++) add(row, sums, 0);
    return { rows: size, ...takeCounts(sums, found) };
  });
}

/** Takes out the sums that are not 0, and leaves zeros. `found` is room to work in. */
function takeCounts(sums: Float64Array, found: Int32Array): Omit<BlockCounts, 'rows'> {
  let length = 0;
  for (let place = 0; place < sums.length; place++) if (sums[place] !== 0) found[length++] = place;
  const counts = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    counts[i] = sums[found[i]];
    sums[found[i]] = 0;
  }
  return { places: found.slice(0, length), counts };
}
