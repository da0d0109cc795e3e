import {
  type ClassScores,
  confusionMatrix,
  perClassScores,
  scoresOfMatrix,
} from '@holdout/metrics';
import { type RowGold, type RowPredictions, scoredClasses, scoredPredictions } from './rows.js';

/** A larger matrix is too much to read, and to store with each result. */
const MOST_MATRIX_LABELS = 50;

interface ClassTables {
  perClass: ClassScores[];
  matrix?: number[][];
}

/** A run's breakdown and its findings ask for the same, one after the other. */
const LATEST = new WeakMap<RowPredictions, { gold: RowGold; tables: ClassTables }>();

/** What one run got right and wrong, over the rows that are scored. */
export function classTables(labels: string[], gold: RowGold, run: RowPredictions): ClassTables {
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
