import type { Blocks, Tally } from './metric.js';
import { blockOf, checkBlocks, checkWeights } from './rows.js';

/** A metric that is a function of statistics summed over rows. */
export interface SummedStatistics {
  rows: number;
  /** How many statistics there are. */
  width: number;
  /** Adds one row's statistics to `sums[at]` up to `sums[at + width - 1]`. */
  add: (row: number, sums: Float64Array, at: number) => void;
  /** The metric from the totals of `rows` rows, which is never 0. */
  value: (totals: Float64Array, rows: number) => number | null;
}

/** Visits each row once. After that, a value costs the same however many rows there were. */
export function tallySums({ rows, width, add, value }: SummedStatistics, blocks?: Blocks): Tally {
  checkBlocks(blocks, rows);
  const count = blocks?.count ?? 1;
  const sums = new Float64Array(count * width);
  const sizes = new Int32Array(count);
  for (let row = 0; row < rows; row++) {
    const block = blockOf(blocks, row);
    if (block < 0) continue;
    sizes[block]++;
    add(row, sums, block * width);
  }

  return {
    value(weights) {
      checkWeights(weights, blocks);
      const totals = new Float64Array(width);
      let size = 0;
      for (let block = 0; block < count; block++) {
        const weight = weights ? weights[block] : 1;
        if (weight === 0) continue;
        size += weight * sizes[block];
        for (let i = 0; i < width; i++) totals[i] += weight * sums[block * width + i];
      }
      return size === 0 ? null : value(totals, size);
    },
  };
}
