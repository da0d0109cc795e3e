import { defineMetric } from '../define.js';
import type { Blocks, Tally } from '../metric.js';
import { blockOf } from '../rows.js';
import { tallySums } from '../summed.js';
import { CORRELATION, correlation, fromPairs, ROUNDING } from './numbers.js';

/** As SciPy's `pearsonr`: undefined if either side is constant. */
export const pearson = defineMetric({ id: 'pearson', version: 1, ...CORRELATION }, () =>
  fromPairs(tallyPearson),
);

export function tallyPearson(a: ArrayLike<number>, b: ArrayLike<number>, blocks?: Blocks): Tally {
  const x = centred(a, blocks);
  const y = centred(b, blocks);
  const add = (row: number, sums: Float64Array, at: number): void => {
    sums[at] += x[row];
    sums[at + 1] += y[row];
    sums[at + 2] += x[row] * x[row];
    sums[at + 3] += y[row] * y[row];
    sums[at + 4] += x[row] * y[row];
  };
  return tallySums({ rows: x.length, width: 5, add, value: fromMoments }, blocks);
}

function fromMoments(totals: Float64Array, rows: number): number | null {
  // By index, since an array pattern would make an iterator for each resample.
  const { 0: x, 1: y, 2: xx, 3: yy, 4: xy } = totals;
  const squaresX = xx - (x * x) / rows;
  const squaresY = yy - (y * y) / rows;
  if (squaresX <= ROUNDING * xx || squaresY <= ROUNDING * yy) return null;
  return correlation(xy - (x * y) / rows, squaresX, squaresY);
}

/**
 * Without centring, a large offset cancels the variance away. Dividing by a power of two is exact
 * and keeps the squares finite. Rows that are left out have no say, even in the last digit.
 */
function centred(values: ArrayLike<number>, blocks?: Blocks): Float64Array {
  const all = Float64Array.from(values);
  const kept = all.filter((_, row) => blockOf(blocks, row) >= 0);
  const largest = kept.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(largest)));
  const centre = kept.reduce((total, value) => total + value / unit, 0) / kept.length;
  return all.map((value) => value / unit - centre);
}
