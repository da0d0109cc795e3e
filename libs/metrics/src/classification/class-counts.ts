import { type Classes, MetricError, type PreparedMetric } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';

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

export const sum = (values: Float64Array | number[]): number =>
  [...values].reduce((total, value) => total + value, 0);

/** Prepares a metric that is a function of the class counts. */
export function fromClassCounts(
  { labels, of: gold }: Classes,
  value: (counts: ClassCounts) => number,
): PreparedMetric<'classes'> {
  const classes = labels.length;
  checkClasses('gold class', gold, classes);
  return {
    tally(predictions, blocks) {
      checkSameLength(gold, predictions);
      checkClasses('prediction', predictions, classes);
      return tallySums(
        {
          rows: gold.length,
          width: 3 * classes,
          add(row, sums, at) {
            if (gold[row] === predictions[row]) sums[at + gold[row]]++;
            sums[at + classes + gold[row]]++;
            sums[at + 2 * classes + predictions[row]]++;
          },
          value: (totals, rows) =>
            value({
              correct: totals.subarray(0, classes),
              actual: totals.subarray(classes, 2 * classes),
              predicted: totals.subarray(2 * classes),
              rows,
            }),
        },
        blocks,
      );
    },
  };
}

export function checkClasses(what: string, values: ArrayLike<number>, classes: number): void {
  for (let row = 0; row < values.length; row++) {
    if (!Number.isInteger(values[row]) || values[row] < 0 || values[row] >= classes) {
      throw new MetricError(`The ${what} of row ${row} must be from 0 to ${classes - 1}.`);
    }
  }
}
