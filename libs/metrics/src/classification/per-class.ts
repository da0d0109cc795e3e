import type { Classes } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { sum } from './class-counts.js';
import { checkClasses, countPairs } from './pairs.js';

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
  const { labels, of } = gold;
  checkSameLength(of, predictions);
  checkClasses('gold class', of, labels.length);
  checkClasses('prediction', predictions, labels.length);
  const [correct, support, predicted] = [0, 1, 2].map(() => new Int32Array(labels.length));
  for (let row = 0; row < of.length; row++) {
    correct[of[row]] += Number(of[row] === predictions[row]);
    support[of[row]]++;
    predicted[predictions[row]]++;
  }
  return labels.map((label, c) =>
    scoresOf(label, correct[c], support[c], predicted[c], zeroDivision),
  );
}

/** `perClassScores`, from the confusion matrix. */
export const scoresOfMatrix = (labels: readonly string[], matrix: number[][]): ClassScores[] =>
  labels.map((label, c) =>
    scoresOf(label, matrix[c][c], sum(matrix[c]), sum(matrix.map((row) => row[c])), 0),
  );

export function scoresOf(
  label: string,
  correct: number,
  support: number,
  predicted: number,
  zeroDivision: number,
): ClassScores {
  const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : zeroDivision);
  return {
    label,
    precision: ratio(correct, predicted),
    recall: ratio(correct, support),
    f1: ratio(2 * correct, support + predicted),
    support,
  };
}

/** `matrix[g][p]` counts the rows of gold class g that were predicted as p. */
export function confusionMatrix(gold: Classes, predictions: ArrayLike<number>): number[][] {
  const { labels, of } = gold;
  const { length } = labels;
  checkSameLength(of, predictions);
  const { counts } = countPairs(of, predictions, length);
  return labels.map((_, g) => [...counts.subarray(g * length, (g + 1) * length)]);
}
