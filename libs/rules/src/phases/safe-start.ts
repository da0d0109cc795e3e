import { quote } from '@holdout/formats';
import { findVersion } from '../model/find.js';
import type { Notice } from '../model/outcome.js';
import { policyOf } from '../model/policy.js';
import type { PhaseState, State } from '../model/state.js';
import { tasksInDownloads } from './labels.js';

const DEVELOPMENT = /^(dev|devel|development|practice|sandbox|trial|val|valid|validation)$/;
const RANKING = /^(test|eval|evaluation|final)$/;

/** Whether the name says so, as `dev` and `practice-2` do, and `dev-test` does not. */
function isForDevelopment({ name }: Pick<PhaseState, 'name'>): boolean {
  const words = name.toLowerCase().split(/[^a-z]+/);
  return words.some((word) => DEVELOPMENT.test(word)) && !words.some((word) => RANKING.test(word));
}

/**
 * For a pushed phase that lets a team query hidden labels without limit. `labelled` names the tasks
 * that have labels. This is no consequence of the push, since the command asks before one of those.
 */
export function missingQuota(state: State, phase: PhaseState, labelled: string[]): Notice[] {
  const pushed = findVersion(state, phase, phase.pushedVersion);
  const published = pushed ? tasksInDownloads(state, pushed) : [];
  const hidesLabels = labelled.some((task) => !published.includes(task));
  if (!hidesLabels || Object.keys(phase.quota).length > 0 || isForDevelopment(phase)) return [];
  const [risk, quota] = policyOf(phase).open
    ? ['can work out labels from the scores of enough submissions', 'perDay: 2']
    : ['that sends many entries gains by luck if a reveal takes its best, or all', 'total: 3'];
  const message =
    `The phase ${quote(phase.name)} has hidden labels and no quota, so a team ${risk}. ` +
    `Add \`quota: { ${quota} }\`. A phase for development, named dev or practice, needs none.`;
  return [{ code: 'no-quota', message }];
}
