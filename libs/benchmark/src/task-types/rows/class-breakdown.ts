import type { Breakdown } from '../../submission/result.js';
import { classTables } from './class-tables.js';
import type { RowGold, RowPredictions } from './rows.js';

/** Each declared label's scores, and the confusion matrix, over the rows that are scored. */
export function classBreakdown(labels: string[], gold: RowGold, run: RowPredictions): Breakdown[] {
  const tables = classTables(labels, gold, run);
  const perClass: Breakdown = {
    id: 'per-class',
    title: 'Each class',
    columns: ['precision', 'recall', 'f1', 'support'],
    rows: tables.perClass.map(({ label, precision, recall, f1, support }) => ({
      name: label,
      values: [100 * precision, 100 * recall, 100 * f1, support],
    })),
  };
  if (!tables.matrix) return [perClass];
  const matrix: Breakdown = {
    id: 'confusion-matrix',
    title: 'Confusion matrix (rows are gold, columns predicted)',
    columns: labels,
    rows: tables.matrix.map((values, at) => ({ name: labels[at], values })),
  };
  return [perClass, matrix];
}
