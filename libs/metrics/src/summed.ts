import { withShortcut } from './kernels/shortcut.js';
import type { Blocks, RowTally } from './metric.js';
import { blockOf, checkBlocks, checkWeights } from './rows.js';
import { type Column, columnsOf, weighAll, weightedSum } from './weighted-sums.js';

/** A metric that is a function of statistics summed over rows. */
export interface SummedStatistics {
  rows: number;
  /** How many statistics there are. */
  width: number;
  /** Set this if the statistics are whole numbers. They can then be summed in any order, which is faster. */
  whole?: true;
  /** Adds one row's statistics to `sums[at]` up to `sums[at + width - 1]`. */
  add: (row: number, sums: Float64Array, at: number) => void;
  /** The metric from the totals of `rows` rows, which is never 0. It must not keep `totals`. */
  value: (totals: Float64Array, rows: number) => number | null;
  /** The tally's `rareSpread`, from the totals. */
  rareSpread?: (totals: Float64Array, rows: number) => number;
}

/** Each block's statistics in turn, each block's rows, and the statistics of all blocks. */
export interface BlockSums {
  sums: Float64Array;
  sizes: Int32Array;
  totals: Float64Array;
}

/** Visits each row once. After that, a value costs the same however many rows there were. */
export function tallySums(statistics: SummedStatistics, blocks?: Blocks): RowTally {
  checkBlocks(blocks, statistics.rows);
  return tallyOfSums(statistics, sumRows(statistics, blocks), blocks);
}

/** As `tallySums`, for a metric that has a quicker way to the sums of its blocks. */
export function tallyOfSums(
  statistics: SummedStatistics,
  { sums, sizes, totals }: BlockSums,
  blocks?: Blocks,
): RowTally {
  const { width, add, value } = statistics;
  let rows = 0;
  for (let block = 0; block < sizes.length; block++) rows += sizes[block];
  // The sizes are weighed as one more statistic.
  let columns: Column[] | undefined;
  const allColumns = (): Column[] =>
    (columns ??= [...columnsOf(sums, width), ...columnsOf(sizes, 1)]);
  const weighted = new Float64Array(width + 1);
  const weightedTotals = weighted.subarray(0, width);
  const weightedValue = (): number | null =>
    weighted[width] === 0 ? null : value(weightedTotals, weighted[width]);

  return {
    value: withShortcut(
      (weights?: ArrayLike<number>) => {
        checkWeights(weights, blocks);
        if (!weights) return rows === 0 ? null : value(totals, rows);
        allColumns().forEach((column, i) => (weighted[i] = weightedSum(column, weights)));
        return weightedValue();
      },
      (space, values) => {
        checkWeights({ length: space.blocks }, blocks);
        weighAll(space, allColumns(), weighted, weightedValue, values);
      },
    ),
    rareSpread: statistics.rareSpread?.(totals, rows),
    withoutEach() {
      const rest = new Float64Array(width);
      const values: (number | null)[] = [];
      for (let block = 0; block < sizes.length; block++) {
        for (let i = 0; i < width; i++) rest[i] = totals[i] - sums[block * width + i];
        values.push(sizes[block] === rows ? null : value(rest, rows - sizes[block]));
      }
      return values;
    },
    part: (some, dealt) =>
      tallySums(
        { ...statistics, rows: some.length, add: (row, into, at) => add(some[row], into, at) },
        dealt,
      ),
  };
}

/** The tally of a metric that is the mean of one value a row. */
export function tallyMean(
  rows: number,
  valueOf: (row: number) => number,
  blocks?: Blocks,
): RowTally {
  return tallySums(
    {
      rows,
      width: 1,
      add: (row, sums, at) => (sums[at] += valueOf(row)),
      value: (totals, count) => totals[0] / count,
    },
    blocks,
  );
}

function sumRows({ rows, width, whole, add }: SummedStatistics, blocks?: Blocks): BlockSums {
  const count = blocks?.count ?? 1;
  const sums = new Float64Array(count * width);
  const sizes = new Int32Array(count);
  const totals = new Float64Array(width);
  // Fractions are totalled in the order of the rows, or the last digit would depend on the blocks.
  const own = whole || count === 1 ? undefined : new Float64Array(width);
  for (let row = 0; row < rows; row++) {
    const block = blockOf(blocks, row);
    if (block < 0) continue;
    sizes[block]++;
    if (!own) {
      add(row, sums, block * width);
      continue;
    }
    add(row, own, 0);
    for (let i = 0; i < width; i++) {
      totals[i] += own[i];
      sums[block * width + i] += own[i];
      own[i] = 0;
    }
  }
  for (let block = 0; !own && block < count; block++) {
    for (let i = 0; i < width; i++) totals[i] += sums[block * width + i];
  }
  return { sums, sizes, totals };
}
