import {
  confidenceInterval,
  type Estimate,
  type IntervalShape,
  type Summary as Averages,
  type Uncertainty,
} from '@holdout/metrics';
import type { Summary } from './result.js';

export type Statistic = 'median' | 'mean';

/** What paired tests and rank ranges need of one score. It is as secret as the labels. */
export interface Spread {
  /** Null for the suite. */
  task: string | null;
  median: number;
  mean: number;
  seedVariance: Record<Statistic, number>;
  blocks: number;
  /** Seeds with identical predictions count once. */
  runs: number;
  replicates: Float32Array;
}

/** A score over seeds, with all that is known of how far it can be trusted. */
export interface Measured {
  averages: Averages;
  uncertainty: Uncertainty;
  shape: Omit<IntervalShape, 'units'>;
}

export function spreadOf(task: string | null, { averages, uncertainty }: Measured): Spread {
  const { seedVariance, blocks, runs, replicates } = uncertainty;
  const { median, mean } = averages;
  return { task, median, mean, seedVariance, blocks, runs, replicates };
}

export function estimateOf(spread: Spread, statistic: Statistic): Estimate {
  const { replicates, blocks, runs, seedVariance } = spread;
  return {
    value: spread[statistic],
    replicates,
    blocks,
    runs,
    seedVariance: seedVariance[statistic],
  };
}

export function summaryOf(measured: Measured): Summary {
  const spread = spreadOf(null, measured);
  const shape = { ...measured.shape, units: measured.uncertainty.units };
  return {
    ...measured.averages,
    interval: confidenceInterval(estimateOf(spread, 'median'), shape),
    meanInterval: confidenceInterval(estimateOf(spread, 'mean'), shape),
    seedVarianceIncluded: spread.runs > 1,
  };
}
