import { createHmac } from 'node:crypto';
import { quote } from '@holdout/formats';
import {
  JACKKNIFE_GROUPS,
  jackknifePlan,
  type Plan,
  resamplingPlan,
  resamplingPlans,
  sharedBlocks,
} from '@holdout/metrics';
import type { Basis, SliceRows, TaskManifest } from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import type { TestSet } from '../test-set/test-set.js';
import type { AveragedSlice } from './average-over.js';

/** Offline scoring has nothing to hide, so it resamples with a fixed key. */
const OFFLINE_KEY = new Uint8Array(32);

// A task's slices share this many blocks, so that many slices cost little more than a few.
// Changing these would stop stored replicates from pairing with new ones.
const BLOCKS_OF_ALL_SLICES = 1024;
const FEWEST_BLOCKS = 32;

export interface Plans {
  plan: Plan;
  /** The jackknife's plan, for a type that measures its own metrics. */
  groups?: Plan;
  /** With `averageOver`, how many units and blocks the mean is worth. Its smallest slices decide that. */
  worth?: { units: number; blocks: number };
}

/** A slice with plans of its own, whose `blocks.of` follows its `rows`. */
export type PlannedSlice = SliceRows & Plans;

export interface TaskPlans extends Plans {
  /** The slices to report. Only the basis `all` has any. */
  slices: PlannedSlice[];
  /** The slices of `averageOver`, if the task has it. */
  averaged?: AveragedSlice[];
}

type Cache = Map<string, { seed: Buffer; plans: TaskPlans }>;

const PLANS = new WeakMap<TestSet, Cache>();

/** Returns a task's resampling plans. The latest for each task and basis are cached with the test set. */
export function plansOf(
  testSet: TestSet,
  task: TaskManifest,
  basis: Basis,
  key: Uint8Array = OFFLINE_KEY,
): TaskPlans {
  const cache = PLANS.get(testSet) ?? (new Map() as Cache);
  PLANS.set(testSet, cache);
  const name = basis === 'all' ? task.name : `${task.name}\0${basis}`;
  const seed = createHmac('sha256', key).update(name).digest();
  const kept = cache.get(name);
  if (kept?.seed.equals(seed)) return kept.plans;
  const units = testSet.units(task, basis);
  const own: Plans = { plan: resamplingPlan(units, seed) };
  if (typeOf(task).measure) own.groups = jackknifePlan(units, seed);
  const slices = task.slices ? testSet.slices(task, basis) : [];
  const averaged = slices.filter(({ column }) => column === task.averageOver);
  const plans: TaskPlans = {
    ...own,
    ...(task.averageOver !== undefined && planAverage(averaged, own, basis)),
    slices: basis === 'all' ? planSlices(slices, seed, own.groups !== undefined) : [],
  };
  cache.set(name, { seed, plans });
  return plans;
}

/** Some rows in words, for organisers' logs. */
export function rowsInWords(basis: Basis, slice?: SliceRows): string {
  const rows = basis === 'all' ? 'all rows' : `the ${basis} rows`;
  return slice ? `${rows} whose ${quote(slice.column)} is ${JSON.stringify(slice.value)}` : rows;
}

function planSlices(slices: SliceRows[], taskSeed: Buffer, hasGroups: boolean): PlannedSlice[] {
  const seed = createHmac('sha256', taskSeed).update('slices').digest();
  const units = slices.map((slice) => slice.units);
  const blocks = Math.max(FEWEST_BLOCKS, Math.floor(BLOCKS_OF_ALL_SLICES / slices.length));
  const plans = resamplingPlans(units, seed, blocks);
  const groups = hasGroups ? resamplingPlans(units, seed, JACKKNIFE_GROUPS) : [];
  return slices.map((slice, at) => ({ ...slice, plan: plans[at], groups: groups.at(at) }));
}

function planAverage(
  slices: SliceRows[],
  { plan, groups = plan }: Plans,
  basis: Basis,
): Pick<TaskPlans, 'averaged' | 'worth'> {
  const averaged = slices.map((slice) => {
    const blocks = sharedBlocks(plan.blocks, slice.rows);
    const inGroups = groups === plan ? blocks : sharedBlocks(groups.blocks, slice.rows);
    return { rows: slice.rows, words: rowsInWords(basis, slice), blocks, groups: inGroups };
  });
  // With n units in each of k slices, the mean is as sure as one of k² / Σ 1/n units. Its variance has
  // Welch and Satterthwaite's freedom, here from the sizes alone so that all entries have the same.
  const sizes = slices.map(({ units }) => new Set(units).size);
  const inverses = sizes.reduce((total, n) => total + 1 / n, 0);
  const squares = sizes.reduce((total, n) => total + 1 / (n * n * Math.max(1, n - 1)), 0);
  const units = slices.length ** 2 / inverses;
  return { averaged, worth: { units, blocks: Math.round(inverses ** 2 / squares) + 1 } };
}
