import {
  confidenceInterval,
  type Estimate,
  type IntervalShape,
  type Summary as Averages,
  type Uncertainty,
} from '@holdout/metrics';
import type { MetricFacts, Summary } from '../model/index.js';
import { type Doubts, unreliability } from './unreliable-interval.js';

export type Statistic = 'median' | 'mean';

/** A score with its bootstrap replicates, for paired tests and rank ranges. It is as secret as the labels. */
export interface ResampledScore {
  /** The task's name, a slice's `sliceKey`, or null for the suite's score. */
  task: string | null;
  median: number;
  mean: number;
  seedVariance: Record<Statistic, number>;
  blocks: number;
  /** The number of runs. Seeds with identical predictions count once. */
  runs: number;
  replicates: Float32Array;
}

/** A score's averages over the seeds, with what its confidence intervals are made from. */
export interface ScoreEstimate {
  averages: Averages;
  uncertainty: Uncertainty;
  /** For paired tests, where other entries may not have been resampled as `uncertainty` was. */
  paired?: Uncertainty;
  shape: Shape;
  doubts: Doubts;
}

export type Shape = Omit<IntervalShape, 'units'> & Pick<MetricFacts, 'squaresErrors'>;

export function resampledScoreOf(
  task: string | null,
  { averages, uncertainty, paired = uncertainty }: ScoreEstimate,
): ResampledScore {
  const { seedVariance, blocks, runs, replicates } = paired;
  const { median, mean } = averages;
  return { task, median, mean, seedVariance, blocks, runs, replicates };
}

export function estimateOf(score: ResampledScore, statistic: Statistic): Estimate {
  const { replicates, blocks, runs, seedVariance } = score;
  return {
    value: score[statistic],
    replicates,
    blocks,
    runs,
    seedVariance: seedVariance[statistic],
  };
}

export function summaryOf(estimate: ScoreEstimate): Summary {
  const score = resampledScoreOf(null, { ...estimate, paired: undefined });
  const shape = { ...estimate.shape, units: estimate.uncertainty.units };
  const summary = {
    ...estimate.averages,
    interval: confidenceInterval(estimateOf(score, 'median'), shape),
    meanInterval: confidenceInterval(estimateOf(score, 'mean'), shape),
    seedVarianceIncluded: score.runs > 1,
  };
  const intervalUnreliable = unreliability(summary, shape.range, estimate.doubts);
  return { ...summary, ...(intervalUnreliable && { intervalUnreliable }) };
}
