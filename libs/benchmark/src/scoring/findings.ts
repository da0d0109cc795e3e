import { counted, type Problem } from '@holdout/formats';
import type { Finding, ScoredTask } from '../model/index.js';
import type { TestSet } from '../test-set/test-set.js';
import { outlyingSeeds } from './outlying-seeds.js';
import { perfectSeeds } from './perfect-seeds.js';
import { unreliableInterval } from './unreliable-interval.js';

const FEWEST_EXAMPLES = 100;
const FEWEST_CLUSTERS = 20;

/** Warnings that explain one task's result. They depend on the labels, as scores do. */
export function findings(testSet: TestSet, scored: ScoredTask): Problem[] {
  const { of } = scored.plan.blocks;
  let examples = 0;
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) examples++;
  return [
    ...testSet.findings(scored),
    ...outlyingSeeds(scored, examples),
    ...perfectSeeds(scored, examples),
    ...smallTestSet(examples, scored.plan.units),
    ...unreliableInterval(scored),
  ].map(({ code, message }) => ({ code, message: `${scored.task.name}: ${message}` }));
}

function smallTestSet(examples: number, clusters: number): Finding[] {
  const found: Finding[] = [];
  if (examples > 0 && examples < FEWEST_EXAMPLES) {
    const message =
      `The score rests on ${counted(examples, 'example')}, so chance moves it far. ` +
      'Check a difference with a paired comparison before you rely on it.';
    found.push({ code: 'few-examples', message });
  }
  if (clusters < Math.min(FEWEST_CLUSTERS, examples)) {
    const message =
      `The ${counted(examples, 'example')} come from only ${counted(clusters, 'cluster')}, ` +
      'such as articles or documents. Those of one cluster are not independent, so chance ' +
      'moves the score far. Check on other data that the result carries over.';
    found.push({ code: 'few-clusters', message });
  }
  return found;
}
