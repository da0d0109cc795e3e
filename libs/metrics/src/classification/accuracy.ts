import { defineMetric } from '../define.js';
import { CLASS_METRIC, countingClasses } from './class-counts.js';

export const accuracy = defineMetric(
  { id: 'accuracy', version: 1, proportion: true, ...CLASS_METRIC },
  () => (gold) =>
    countingClasses(gold, (predictions) => ({
      width: 1,
      add: (row, sums, at) => (sums[at] += Number(gold.of[row] === predictions[row])),
      value: (totals, rows) => totals[0] / rows,
    })),
);
