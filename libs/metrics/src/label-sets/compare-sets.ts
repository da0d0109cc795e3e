import { type ClassScores, scoresOf } from '../classification/per-class.js';
import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import type { LabelSet, LabelSetData } from './data.js';

/** The labels of one row: those in both sets, in the gold's, and in the predicted one. */
export type ComparedSets = [correct: LabelSet, actual: LabelSet, predicted: LabelSet];

/** Returns a function that compares a run with the gold, on the labels that are `scored`. */
export function setComparer(
  { labels, of }: LabelSetData['gold'],
  scored: readonly number[] = [...labels.keys()],
): (predictions: LabelSetData['predictions']) => ComparedSets[] {
  const isScored = new Set(scored);
  const isPosition = (value: number): boolean =>
    Number.isInteger(value) && value >= 0 && value < labels.length;
  const clean = (what: string, set: LabelSet, row: number): LabelSet => {
    const isList: boolean = Array.isArray(set);
    if (!isList || !set.every(isPosition)) {
      throw new MetricError(
        `The ${what} of row ${row} must be a list of labels, each from 0 to ${labels.length - 1}.`,
      );
    }
    return set.filter((label, at) => isScored.has(label) && set.indexOf(label) === at);
  };

  const gold = Array.from(of, (set, row) => clean('gold', set, row));
  return (predictions) => {
    checkSameLength(gold, predictions);
    return gold.map((actual, row) => {
      const predicted = clean('prediction', predictions[row], row);
      return [predicted.filter((label) => actual.includes(label)), actual, predicted];
    });
  };
}

/** Adds a row to three counts for each label, which stand side by side in the order of `ComparedSets`. */
export function countByLabel(sets: ComparedSets, sums: Float64Array, at: number): void {
  for (let kind = 0; kind < 3; kind++) {
    for (const label of sets[kind]) sums[at + 3 * label + kind]++;
  }
}

/** Each label's scores from 0 to 1. A ratio of no rows is `zeroDivision`, as in scikit-learn. */
export function perLabelScores(
  gold: LabelSetData['gold'],
  predictions: LabelSetData['predictions'],
  zeroDivision: 0 | 1 = 0,
): ClassScores[] {
  const totals = new Float64Array(3 * gold.labels.length);
  for (const sets of setComparer(gold)(predictions)) countByLabel(sets, totals, 0);
  return gold.labels.map((label, at) =>
    scoresOf(label, totals[3 * at], totals[3 * at + 1], totals[3 * at + 2], zeroDivision),
  );
}
