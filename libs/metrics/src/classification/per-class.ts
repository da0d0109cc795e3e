import type { Classes } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { checkClasses } from './class-counts.js';

export interface ClassScores {
  label: string;
  precision: number;
  recall: number;
  f1: number;
  /** The gold rows of this class. */
  support: number;
}

/** Each label's scores from 0 to 1. A ratio of no rows is `zeroDivision`, as in scikit-learn. */
export function perClassScores(
  gold: Classes,
  predictions: ArrayLike<number>,
  zeroDivision: 0 | 1 = 0,
): ClassScores[] {
  checkPairs(gold, predictions);
  const { labels, of } = gold;
  const [correct, support, predicted] = [0, 1, 2].map(() => new Int32Array(labels.length));
  for (let row = 0; row < of.length; row++) {
    correct[of[row]] += Number(of[row] === predictions[row]);
    support[of[row]]++;
    predicted[predictions[row]]++;
  }
  const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : zeroDivision);
  return labels.map((label, c) => ({
    label,
    precision: ratio(correct[c], predicted[c]),
    recall: ratio(correct[c], support[c]),
    f1: ratio(2 * correct[c], support[c] + predicted[c]),
    support: support[c],
  }));
}

/** `matrix[g][p]` counts the rows of gold class g that were predicted as p. */
export function confusionMatrix(gold: Classes, predictions: ArrayLike<number>): number[][] {
  checkPairs(gold, predictions);
  const { labels, of } = gold;
  const matrix = labels.map(() => labels.map(() => 0));
  for (let row = 0; row < of.length; row++) matrix[of[row]][predictions[row]]++;
  return matrix;
}

function checkPairs({ labels, of: gold }: Classes, predictions: ArrayLike<number>): void {
  checkSameLength(gold, predictions);
  checkClasses('gold class', gold, labels.length);
  checkClasses('prediction', predictions, labels.length);
}
