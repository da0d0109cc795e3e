import { type Problem, quoteSome } from '@holdout/formats';
import type { Plan } from '@holdout/metrics';
import type { TaskManifest } from './manifest.js';
import type { Basis, Run, TaskResult } from './result.js';

export interface ScoredTask<Predictions = unknown> {
  task: TaskManifest;
  /** The runs, in the order of the result's seeds. */
  runs: (Run & { predictions: Predictions })[];
  basis: Basis;
  plan: Plan;
  result: TaskResult;
}

/** A warning on one task's result. It gives aggregates, and nothing of a single example. */
export type Finding = Pick<Problem, 'code' | 'message'>;

export function isConstant(values: ArrayLike<unknown>): boolean {
  for (let at = 1; at < values.length; at++) if (values[at] !== values[0]) return false;
  return values.length > 1;
}

/** Warns of runs whose predictions are all equal. `valuesOf` gives them in a form that `===` compares. */
export function constantPredictions<Predictions>(
  { runs }: ScoredTask<Predictions>,
  valuesOf: (predictions: Predictions) => ArrayLike<unknown>,
): Finding[] {
  const seeds = runs
    .filter(({ predictions }) => isConstant(valuesOf(predictions)))
    .map(({ seed }) => seed);
  if (seeds.length === 0) return [];
  const which =
    seeds.length === runs.length
      ? 'each seed'
      : `the seed${seeds.length > 1 ? 's' : ''} ${quoteSome(seeds)}`;
  const message =
    `All predictions${runs.length > 1 ? ` of ${which}` : ''} are the same, so they do not depend ` +
    'on the input. Check that training converged, and that the file holds the predictions and ' +
    'not a placeholder.';
  return [{ code: 'constant-predictions', message }];
}
