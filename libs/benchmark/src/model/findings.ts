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

/** The findings of the first check that has any, since one cause would set off the later ones too. */
export function firstFindings(...checks: (() => Finding[])[]): Finding[] {
  for (const check of checks) {
    const found = check();
    if (found.length > 0) return found;
  }
  return [];
}

/** The rows behind the result. No finding may depend on the label of another. */
export function scoredRows({ plan }: ScoredTask): number[] {
  const { of } = plan.blocks;
  const rows = new Array<number>(of.length);
  let count = 0;
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) rows[count++] = row;
  rows.length = count;
  return rows;
}

/** The predictions of the seed with the median score, or the lower of two. */
export function typicalRun<Predictions>({ runs, result }: ScoredTask<Predictions>): Predictions {
  const { seeds } = result.score;
  const order = [...runs.keys()].sort((a, b) => seeds[a] - seeds[b]);
  return runs[order[(order.length - 1) >> 1]].predictions;
}

export const percent = (share: number, decimals = 1): string =>
  `${(100 * share).toFixed(decimals)}%`;
