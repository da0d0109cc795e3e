import { seedSummary, type SuiteTask, sum, suiteWeights } from '../averages.js';
import { MetricError } from '../metric.js';
import { checkPaired } from './estimate.js';
import { type Plan, resamplesOf } from './plan.js';
import type { ResampledRun } from './resample.js';

/** How far a score over seeds would move with another test set, and with other seeds. */
export interface Uncertainty {
  /** Each run's score. */
  seeds: number[];
  runs: number;
  /** The number of blocks, or 1 if the variance of the test set cannot be measured. */
  blocks: number;
  units: number;
  /** d: how far each resample moves the mean over the runs. They reveal something of the labels. */
  replicates: Float32Array;
  /** I: the variance between runs that comes from which examples each happens to get right. */
  noise: number;
  /** U: what the seeds add to the variance of each statistic. */
  seedVariance: { median: number; mean: number };
}

/** The variance of the median of 1 to 10 normal values, over that of their mean. */
const MEDIAN_FACTORS = [1, 1, 1.346, 1.193, 1.434, 1.28, 1.47, 1.34, 1.5, 1.38];

/** Deviations of larger scores would not fit 32-bit floats. Only perplexities get there. */
const LARGEST_SCORE = 1e37;

/** The uncertainty of one task, from independent runs that were all resampled by `plan`. */
export function taskUncertainty(runs: readonly ResampledRun[], plan: Plan): Uncertainty {
  if (runs.length === 0) throw new MetricError('An interval needs one or more runs.');
  const resamples = resamplesOf(plan);
  checkPaired([{ length: resamples }, ...runs.map(({ resampled }) => resampled)]);
  const seeds = runs.map(({ value }) => value);
  const replicates = new Float32Array(resamples);
  const { units } = plan;
  const blocks = plan.blocks.count;
  if (blocks < 2 || !runs.every(({ value, resampled }) => fits(value) && allFit(resampled))) {
    const none = { median: 0, mean: 0 };
    return { seeds, runs: runs.length, units, replicates, blocks: 1, noise: 0, seedVariance: none };
  }

  // A bootstrap of G blocks understates a variance by (G - 1) / G.
  const stretch = Math.sqrt(blocks / (blocks - 1));
  const scores = runs.map(({ resampled }) => resampled);
  const squares = splitDeviations(scores, stretch, replicates);
  const noise = runs.length > 1 ? squares / ((resamples - 1) * (runs.length - 1)) : 0;
  const ofSeeds = seedVariance(seeds, noise);
  return { seeds, runs: runs.length, units, replicates, blocks, noise, seedVariance: ofSeeds };
}

// These run for every slice of a task, and plain loops are several times as fast as callbacks.

const fits = (score: number): boolean => Math.abs(score) < LARGEST_SCORE;

function allFit(scores: Float64Array): boolean {
  for (let at = 0; at < scores.length; at++) if (!fits(scores[at])) return false;
  return true;
}

/**
 * A run's deviation is its score less its mean over the resamples, times `stretch`. This leaves the
 * runs' mean deviations in `shared`, and returns the sum of the squares of what remains of them.
 */
function splitDeviations(runs: Float64Array[], stretch: number, shared: Float32Array): number {
  const centres = Float64Array.from(runs, centreOf);
  let squares = 0;
  for (let at = 0; at < shared.length; at++) {
    let mean = 0;
    for (let run = 0; run < runs.length; run++) {
      mean += ((runs[run][at] - centres[run]) * stretch) / runs.length;
    }
    for (let run = 0; run < runs.length; run++) {
      const rest = (runs[run][at] - centres[run]) * stretch - mean;
      squares += rest * rest;
    }
    shared[at] = mean;
  }
  return squares;
}

function centreOf(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] - values[0];
  return values[0] + total / values.length;
}

/** U = (c max(s², I) - I) / S. The replicates already hold I / S, so it is taken out here. */
export function seedVariance(seeds: readonly number[], noise: number): Uncertainty['seedVariance'] {
  const between = Math.max((seedSummary(seeds).sd ?? 0) ** 2, noise);
  const factor = MEDIAN_FACTORS.at(seeds.length - 1) ?? Math.PI / 2;
  return {
    median: (factor * between - noise) / seeds.length,
    mean: (between - noise) / seeds.length,
  };
}

/**
 * The uncertainty of the average that `suiteSummary` gives. The tasks list their runs in one order,
 * but a task whose runs all predict the same may list a single run.
 */
export function suiteUncertainty(
  tasks: readonly (Uncertainty & Omit<SuiteTask, 'seeds'>)[],
): Uncertainty {
  const weights = suiteWeights(tasks);
  const counted = tasks
    .map((task, at) => ({ ...task, share: weights[at] / sum(weights) }))
    .filter(({ share }) => share > 0);
  if (counted.length === 0) throw new MetricError('A suite needs a task whose weight is above 0.');
  checkPaired(counted.map(({ replicates }) => replicates));
  const runs = Math.max(...counted.map((task) => task.runs));
  if (counted.some((task) => task.runs !== runs && task.runs !== 1)) {
    throw new MetricError('Every task of a suite needs the same number of runs, or one.');
  }
  const average = (pick: (task: Uncertainty) => number, power = 1): number =>
    counted.reduce((total, task) => total + task.share ** power * pick(task), 0);

  const seeds = Array.from({ length: runs }, (_, run) =>
    average((task) => task.seeds[task.runs > 1 ? run : 0]),
  );
  const blocks = Math.min(...counted.map((task) => task.blocks));
  const noise = average((task) => task.noise, 2);
  // Seeds may be lucky in each task apart, or in all at once, as when they share a checkpoint.
  const together = blocks > 1 ? seedVariance(seeds, noise) : { median: 0, mean: 0 };
  const larger = (statistic: 'median' | 'mean'): number =>
    Math.max(
      together[statistic],
      average((task) => task.seedVariance[statistic], 2),
    );
  return {
    seeds,
    runs,
    blocks,
    units: sum(counted.map(({ units }) => units)),
    replicates: counted[0].replicates.map((_, at) => average((task) => task.replicates[at])),
    noise,
    seedVariance: { median: larger('median'), mean: larger('mean') },
  };
}
