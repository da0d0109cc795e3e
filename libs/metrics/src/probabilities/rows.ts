import { checkClasses } from '../classification/pairs.js';
import { type Blocks, MetricError, type PreparedMetric, type RowTally } from '../metric.js';
import { checkSameLength } from '../rows.js';
import type { Probabilities, ProbabilityGold } from './data.js';

/** The probability that a run gives one row's label. */
export type ProbabilityOf = (row: number, label: number) => number;

const isLone = (predictions: Probabilities): predictions is ArrayLike<number> =>
  typeof predictions[0] === 'number';

/** Prepares a metric of probabilities, in whichever of their two forms they come. */
export function fromProbabilities(
  gold: ProbabilityGold,
  tally: (of: ProbabilityOf, blocks: Blocks | undefined, given: Probabilities) => RowTally,
): PreparedMetric<'probabilities'> {
  const { labels, positive = 1 } = gold;
  checkClasses('gold class', gold.of, labels.length);
  return {
    tally(predictions, blocks) {
      checkSameLength(gold.of, predictions);
      checkRows(predictions, labels.length);
      const of: ProbabilityOf = isLone(predictions)
        ? (row, label) => (label === positive ? predictions[row] : 1 - predictions[row])
        : (row, label) => predictions[row][label];
      return tally(of, blocks, predictions);
    },
  };
}

function checkRows(predictions: Probabilities, labels: number): void {
  const isValid = (row: unknown): boolean => {
    if (isLone(predictions)) return labels === 2 && Number.isFinite(row);
    const values = row as ArrayLike<number> | undefined;
    if (values?.length !== labels) return false;
    for (let at = 0; at < labels; at++) if (!Number.isFinite(values[at])) return false;
    return true;
  };
  for (let row = 0; row < predictions.length; row++) {
    if (isValid(predictions[row])) continue;
    const lone = labels === 2 ? ', or in every row one for the positive label' : '';
    throw new MetricError(`The prediction of row ${row} must be ${labels} finite numbers${lone}.`);
  }
}

export function checkProbability(value: number, row: number): void {
  if (value >= 0 && value <= 1) return;
  throw new MetricError(`The probabilities of row ${row} must be from 0 to 1.`);
}

/** Each row's most likely label. The first wins a tie, and a lone probability must be over a half. */
export function mostLikely(predictions: Probabilities, positive = 1): Int32Array {
  const chosen = new Int32Array(predictions.length);
  for (let row = 0; row < chosen.length; row++) {
    const own = predictions[row];
    if (typeof own === 'number') chosen[row] = own > 0.5 ? positive : 1 - positive;
    else for (let at = 1; at < own.length; at++) if (own[at] > own[chosen[row]]) chosen[row] = at;
  }
  return chosen;
}
