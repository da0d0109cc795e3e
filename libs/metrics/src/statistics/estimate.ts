import { MetricError } from '../metric.js';
import { criticalValue } from './student.js';

/** The median or the mean over seeds, with all that intervals and paired tests need. */
export interface Estimate {
  value: number;
  /** d: how far each resample of the test set moves it. */
  replicates: Float32Array;
  /** G, the number of blocks. It is 1 if the variance of the test set could not be measured. */
  blocks: number;
  /** S, the number of runs. */
  runs: number;
  /** U, the variance that the seeds add. */
  seedVariance: number;
}

/** A half-width or an end of an interval that the data cannot bound. JSON has no infinity. */
export const UNBOUNDED = Number.MAX_VALUE;

/** Differences below this share of a score are rounding error. */
export const ROUNDING = 1e-11;

/** An estimated variance, and its degrees of freedom. */
export interface Component {
  variance: number;
  freedom: number;
}

/** h(α) = sqrt(Σ t(freedom)² variance) */
export function halfWidthOf(components: readonly Component[], alpha: number): number {
  let squares = 0;
  for (const { variance, freedom } of components) {
    if (variance > 0) squares += criticalValue(alpha, freedom) ** 2 * variance;
  }
  return Math.sqrt(squares);
}

/** V, the variance of the replicates or of their differences from `reference`. */
export function testSetVariance(replicates: Float32Array, reference?: Float32Array): number {
  if (reference) checkPaired([replicates, reference]);
  let squares = 0;
  for (let at = 0; at < replicates.length; at++) {
    const deviation = reference ? replicates[at] - reference[at] : replicates[at];
    squares += deviation * deviation;
  }
  return squares / Math.max(1, replicates.length - 1);
}

/** The 95% half-width. With a `reference`, it leaves out the test-set noise that the two share. */
export function halfWidth(estimate: Estimate, reference?: Float32Array): number {
  const { replicates, blocks, runs, seedVariance } = estimate;
  if (blocks < 2) return UNBOUNDED;
  const testSet = { variance: testSetVariance(replicates, reference), freedom: blocks - 1 };
  const seeds = { variance: runs > 1 ? seedVariance : 0, freedom: runs - 1 };
  return halfWidthOf([testSet, seeds], 0.05);
}

export function checkPaired(lists: readonly ArrayLike<unknown>[]): void {
  if (lists.some(({ length }) => length !== lists[0].length)) {
    throw new MetricError('The replicates differ in number. Resample all runs by one plan.');
  }
}
