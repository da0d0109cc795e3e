import { confusionMatrix, perClassScores } from '@holdout/metrics';
import type { Breakdown } from '../../submission/result.js';
import { type RowGold, type RowPredictions, scoredClasses, scoredPredictions } from './rows.js';

/** A larger matrix is too much to read, and to store with each result. */
const MOST_MATRIX_LABELS = 50;

/** Each declared label's scores, and the confusion matrix, over the rows that are scored. */
export function classBreakdown(labels: string[], gold: RowGold, run: RowPredictions): Breakdown[] {
  const classes = scoredClasses(labels, gold);
  const predicted = scoredPredictions(gold, run);
  const perClass: Breakdown = {
    id: 'per-class',
    title: 'Each class',
    columns: ['precision', 'recall', 'f1', 'support'],
    rows: perClassScores(classes, predicted).map(({ label, precision, recall, f1, support }) => ({
      name: label,
      values: [100 * precision, 100 * recall, 100 * f1, support],
    })),
  };
  if (labels.length > MOST_MATRIX_LABELS) return [perClass];
  const matrix: Breakdown = {
    id: 'confusion-matrix',
    title: 'Confusion matrix (rows are gold, columns predicted)',
    columns: labels,
    rows: confusionMatrix(classes, predicted).map((values, at) => ({ name: labels[at], values })),
  };
  return [perClass, matrix];
}
