import type { Problem } from '@holdout/formats';
import type { Basis } from '../submission/result.js';
import type { TestSet } from '../test-set/test-set.js';
import type { ScoredTask } from './finding.js';
import { outlyingSeeds } from './outlying-seeds.js';
import { smallTestSet } from './small-test-set.js';

export type { ScoredTask } from './finding.js';

/** Warnings that explain a submission's results. They depend on the labels, as scores do. */
export function findings(testSet: TestSet, scored: ScoredTask[], basis: Basis): Problem[] {
  return scored.flatMap((one) => {
    const units = testSet.units(one.task, basis);
    let examples = 0;
    for (let row = 0; row < units.length; row++) if (units[row] >= 0) examples++;
    return [
      ...testSet.findings(one, basis),
      ...outlyingSeeds(one, examples),
      ...smallTestSet(units),
    ].map(({ code, message }) => ({ code, message: `${one.task.name}: ${message}` }));
  });
}
