import { createHmac } from 'node:crypto';
import { type Plan, resamplingPlan } from '@holdout/metrics';
import type { TaskManifest } from '../test-set/manifest.js';
import type { TestSet } from '../test-set/test-set.js';
import type { Basis } from './result.js';

/** For whoever holds the labels, and has nothing to hide. */
const OFFLINE_KEY = new Uint8Array(32);

const PLANS = new WeakMap<TestSet, Map<string, { seed: Buffer; plan: Plan }>>();

/** How a task is resampled. The latest plan of each task and basis is kept for as long as its test set is. */
export function planOf(
  testSet: TestSet,
  task: TaskManifest,
  basis: Basis,
  key: Uint8Array = OFFLINE_KEY,
): Plan {
  const plans = PLANS.get(testSet) ?? new Map<string, { seed: Buffer; plan: Plan }>();
  PLANS.set(testSet, plans);
  const name = basis === 'all' ? task.name : `${task.name}\0${basis}`;
  const seed = createHmac('sha256', key).update(name).digest();
  const kept = plans.get(name);
  if (kept?.seed.equals(seed)) return kept.plan;
  const plan = resamplingPlan(testSet.units(task, basis), seed);
  plans.set(name, { seed, plan });
  return plan;
}
