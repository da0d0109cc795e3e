import {
  type Classes,
  type ClassScores,
  confusionMatrix,
  perClassScores,
  type Probabilities,
  scoresOfMatrix,
} from '@holdout/metrics';
import type { Breakdown } from '../../model/index.js';
import { aligned, type Joined } from '../../readers/tables/join.js';
import type { RowGold } from '../../readers/tables/read-gold.js';

/** Labels are positions among the task's, and null for a row that is not scored. */
export type ClassGold = RowGold<number | null>;
export interface ClassRun extends Joined<ArrayLike<number>> {
  /** For a task that takes them, in the order of `values`, which are then the most likely labels. */
  probabilities?: Float64Array | number[][];
  /** The file has scores with no known threshold, so `values` mean nothing. */
  hasNoClasses?: true;
}

export const alignedProbabilities = (
  gold: ClassGold,
  { probabilities = [], byPosition }: ClassRun,
): Probabilities => aligned(gold, { values: probabilities, byPosition }) as Probabilities;

/** A larger matrix is too much to read, and to store with each result. */
const MOST_MATRIX_LABELS = 50;

interface ClassTables {
  perClass: ClassScores[];
  matrix?: number[][];
}

const SCORED = new WeakMap<ClassGold, Int32Array>();

function scoredGold(gold: ClassGold): Int32Array {
  const { values } = gold;
  const of =
    SCORED.get(gold) ??
    new Int32Array(
      values.includes(null) ? values.filter((value) => value !== null) : (values as number[]),
    );
  SCORED.set(gold, of);
  return of;
}

/** The gold of the rows that are scored. */
export const scoredClasses = (labels: string[], gold: ClassGold): Classes => ({
  labels,
  of: scoredGold(gold),
});

/** A run's classes for the rows that are scored. */
export function scoredPredictions(gold: ClassGold, run: ClassRun): ArrayLike<number> {
  const values = aligned(gold, run);
  const { length } = scoredGold(gold);
  if (length === values.length) return values;
  const scored = new Int32Array(length);
  for (let row = 0, at = 0; at < length; row++) {
    if (gold.values[row] !== null) scored[at++] = values[row];
  }
  return scored;
}

/** Caches each run's tables, since its breakdown and its findings both need them. */
const LATEST = new WeakMap<ClassRun, { gold: ClassGold; tables: ClassTables }>();

/** What one run got right and wrong, over the rows that are scored. */
export function classTables(labels: string[], gold: ClassGold, run: ClassRun): ClassTables {
  const latest = LATEST.get(run);
  if (latest?.gold === gold) return latest.tables;
  const classes = scoredClasses(labels, gold);
  const predicted = scoredPredictions(gold, run);
  const matrix =
    labels.length > MOST_MATRIX_LABELS ? undefined : confusionMatrix(classes, predicted);
  const perClass = matrix ? scoresOfMatrix(labels, matrix) : perClassScores(classes, predicted);
  const tables = { perClass, matrix };
  LATEST.set(run, { gold, tables });
  return tables;
}

/** Each declared label's scores, and the confusion matrix, over the rows that are scored. */
export function classBreakdown(labels: string[], gold: ClassGold, run: ClassRun): Breakdown[] {
  if (run.hasNoClasses) return [];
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
