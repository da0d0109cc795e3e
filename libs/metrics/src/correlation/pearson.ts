import { defineMetric } from '../define.js';
import type { Blocks, RowTally } from '../metric.js';
import { blockOf, checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';
import { checkFinite, CORRELATION, correlation, valuesAt } from './numbers.js';

/** A variance below this share of the sum of squares is rounding error: the values are constant. */
const ROUNDING = 1e-12;

/** As SciPy's `pearsonr`: undefined if either side is constant. */
export const pearson = defineMetric({ id: 'pearson', version: 1, ...CORRELATION }, () => (gold) => {
  checkFinite('gold value', gold);
  return {
    tally(predictions, blocks) {
      checkSameLength(gold, predictions);
      checkFinite('prediction', predictions);
      return tallyPearson(gold, predictions, blocks);
    },
  };
});

export function tallyPearson(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  blocks?: Blocks,
): RowTally {
  const x = centred(a, blocks);
  const y = centred(b, blocks);
  const add = (row: number, sums: Float64Array, at: number): void => {
    sums[at] += x[row];
    sums[at + 1] += y[row];
    sums[at + 2] += x[row] * x[row];
    sums[at + 3] += y[row] * y[row];
    sums[at + 4] += x[row] * y[row];
  };
  return {
    ...tallySums({ rows: x.length, width: 5, add, value: fromMoments }, blocks),
    // A part has a centre and a scale of its own.
    part: (rows, dealt) => tallyPearson(valuesAt(a, rows), valuesAt(b, rows), dealt),
  };
}

function fromMoments([x, y, xx, yy, xy]: Float64Array, rows: number): number | null {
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
