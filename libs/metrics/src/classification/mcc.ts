import { defineMetric } from '../define.js';
import { CLASS_METRIC, type ClassCounts, dot, fromClassCounts, sum } from './class-counts.js';

/** Matthews correlation for any number of classes. As in scikit-learn, it is 0 if a side is constant. */
export const mcc = defineMetric(
  { id: 'mcc', version: 1, ...CLASS_METRIC, range: [-1, 1] },
  () => (gold) => fromClassCounts(gold, matthews),
);

/** (c n - t·p) / sqrt((n² - t·t)(n² - p·p)), with c rows of n correct, and t and p the class totals. */
function matthews({ correct, actual, predicted, rows }: ClassCounts): number {
  const covariance = sum(correct) * rows - dot(actual, predicted);
  const variances = (rows ** 2 - dot(actual, actual)) * (rows ** 2 - dot(predicted, predicted));
  return variances > 0 ? covariance / Math.sqrt(variances) : 0;
}
