import type { Problem } from '@holdout/formats';
import type { TestSet } from '../test-set/test-set.js';
import type { ScoredTask } from './finding.js';
import { outlyingSeeds } from './outlying-seeds.js';
import { smallTestSet } from './small-test-set.js';

export type { ScoredTask } from './finding.js';

/** Warnings that explain a submission's results. They depend on the labels, as scores do. */
export function findings(testSet: TestSet, scored: ScoredTask[]): Problem[] {
  return scored.flatMap((one) =>
    [...testSet.findings(one), ...outlyingSeeds(one), ...smallTestSet(testSet.units(one.task))].map(
      ({ code, message }) => ({ code, message: `${one.task.name}: ${message}` }),
    ),
  );
}
