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
  const counts = gold.labels.map((label) => ({ label, correct: 0, support: 0, predicted: 0 }));
  forEachPair(gold, predictions, (actual, predicted) => {
    if (actual === predicted) counts[actual].correct++;
    counts[actual].support++;
    counts[predicted].predicted++;
  });
  const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : zeroDivision);
  return counts.map(({ label, correct, support, predicted }) => ({
    label,
    precision: ratio(correct, predicted),
    recall: ratio(correct, support),
    f1: ratio(2 * correct, support + predicted),
    support,
  }));
}

/** `matrix[g][p]` counts the rows of gold class g that were predicted as p. */
export function confusionMatrix(gold: Classes, predictions: ArrayLike<number>): number[][] {
  const matrix = gold.labels.map(() => gold.labels.map(() => 0));
  forEachPair(gold, predictions, (actual, predicted) => matrix[actual][predicted]++);
  return matrix;
}

function forEachPair(
  { labels, of: gold }: Classes,
  predictions: ArrayLike<number>,
  visit: (actual: number, predicted: number) => void,
): void {
  checkSameLength(gold, predictions);
  checkClasses('gold class', gold, labels.length);
  checkClasses('prediction', predictions, labels.length);
  for (let row = 0; row < gold.length; row++) visit(gold[row], predictions[row]);
}
