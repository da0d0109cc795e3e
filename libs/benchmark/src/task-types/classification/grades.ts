import type { Problem } from '@holdout/formats';
import type { TaskDefinition } from '../../model/index.js';

/** A weighted kappa measures an error by the labels' places in their list, even if they are numbers. */
export function warnOfUnorderedGrades({ name, metrics, labels = [] }: TaskDefinition): Problem[] {
  const isWeighted = metrics.some(
    ({ id, options: { weights = 'none' } }) => id === 'kappa' && weights !== 'none',
  );
  const grades = labels.map(Number);
  if (!isWeighted || !grades.every(Number.isFinite)) return [];
  const directions = new Set(grades.slice(1).map((grade, at) => grade > grades[at]));
  if (directions.size === 1) return [];
  const message = `The \`labels\` of ${name} are numbers, but not in order. A weighted \`kappa\` goes by their places in that list, so list them from lowest to highest.`;
  return [{ code: 'unordered-grades', message }];
}
