import type { Problem } from '@holdout/formats';
import type { TaskResult } from '../submission/result.js';
import type { Run } from '../submission/validate.js';
import type { TaskManifest } from '../test-set/manifest.js';

export interface ScoredTask<Predictions = unknown> {
  task: TaskManifest;
  /** In the order of the result's seeds. */
  runs: (Run & { predictions: Predictions })[];
  result: TaskResult;
}

/** A warning on one task's result. It gives aggregates, and nothing of a single example. */
export type Finding = Pick<Problem, 'code' | 'message'>;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
