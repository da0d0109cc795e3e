import { tallyCounts } from '../counted.js';
import type { Classes, PreparedMetric } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { type SummedStatistics, tallyOfSums } from '../summed.js';
import { checkClasses, countPairs, sumPairs } from './pairs.js';

export const CLASS_METRIC = {
  takes: 'classes',
  direction: 'higher',
  range: [0, 1],
  scale: 100,
} as const;

/** The diagonal and the margins of the confusion matrix, by class. */
export interface ClassCounts {
  correct: Float64Array;
  actual: Float64Array;
  predicted: Float64Array;
  rows: number;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Prepares a metric that counts something of each row's gold and predicted class. */
export function countingClasses(
  { labels, of: gold }: Classes,
  statistics: (
    predictions: ArrayLike<number>,
  ) => Pick<SummedStatistics, 'width' | 'add' | 'value' | 'rareSpread'>,
): PreparedMetric<'classes'> {
  checkClasses('gold class', gold, labels.length);
  return {
    tally(predictions, blocks) {
      checkSameLength(gold, predictions);
      const own = { rows: gold.length, whole: true as const, ...statistics(predictions) };
      // Counting pairs is quicker where the rows outnumber the steps that it takes afterwards.
      if ((blocks?.count ?? 1) * labels.length ** 2 * own.width < own.rows) {
        const pairs = countPairs(gold, predictions, labels.length, blocks);
        return tallyOfSums(own, sumPairs(own, pairs), blocks);
      }
      checkClasses('prediction', predictions, labels.length);
      return tallyCounts(own, blocks);
    },
  };
}

/** Prepares a metric that is a function of the class counts. */
export function fromClassCounts(
  gold: Classes,
  value: (counts: ClassCounts) => number,
  rareSpread?: (counts: ClassCounts) => number,
): PreparedMetric<'classes'> {
  const { of } = gold;
  const classes = gold.labels.length;
  // A tally gives the same array for each of its resamples, so the views are made once.
  let last: { totals: Float64Array; counts: ClassCounts } | undefined;
  const countsOf = (totals: Float64Array, rows: number): ClassCounts => {
    if (last?.totals !== totals) {
      const [correct, actual, predicted] = [0, 1, 2].map((at) =>
        totals.subarray(at * classes, (at + 1) * classes),
      );
      last = { totals, counts: { correct, actual, predicted, rows } };
    }
    last.counts.rows = rows;
    return last.counts;
  };
  return countingClasses(gold, (predictions) => ({
    width: 3 * classes,
    add(row, sums, at) {
      if (of[row] === predictions[row]) sums[at + of[row]]++;
      sums[at + classes + of[row]]++;
      sums[at + 2 * classes + predictions[row]]++;
    },
    value: (totals, rows) => value(countsOf(totals, rows)),
    rareSpread: rareSpread && ((totals, rows) => rareSpread(countsOf(totals, rows))),
  }));
}
