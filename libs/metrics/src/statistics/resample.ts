import { mean } from '../averages.js';
import type { DataKind, MetricTraits, Tally } from '../metric.js';
import { withoutEach } from './jackknife.js';
import type { Plan } from './plan.js';

/** Without a tally's shortcut, leaving out a block costs as much as a resample. */
const MOST_BLOCKS_LEFT_OUT_SLOWLY = 250;

/** One run's score on the test set, and on each resample of it. */
export interface ResampledRun {
  value: number;
  resampled: Float64Array;
  /** The score without each block in turn, unless that would take long. */
  withoutEach?: Float64Array;
  /** These two are the tally's, times `scale`. */
  lastPlace?: number;
  rareSpread?: number;
  restsOnFew?: boolean;
}

/**
 * `tally` was made with the plan's blocks. Scores are multiplied by the metric's `scale`. Where the
 * metric is undefined it counts as 0, or as infinite if lower is better.
 */
export function resample(
  { scale, direction }: Pick<MetricTraits<DataKind>, 'direction'> & { scale: number },
  tally: Tally,
  { weights, blocks }: Plan,
): ResampledRun {
  const { isFinite } = Number;
  const worst = direction === 'higher' ? 0 : Infinity;
  const scaled = (value: number | null): number =>
    value !== null && isFinite(value * scale) ? value * scale : worst;
  const resampled = new Float64Array(weights.length);
  for (let at = 0; at < weights.length; at++) {
    const drawn = weights[at];
    resampled[at] = scaled(tally.approximate ? tally.approximate(drawn) : tally.value(drawn));
  }
  const run = { value: scaled(tally.value()), resampled };
  if (!tally.withoutEach && blocks.count > MOST_BLOCKS_LEFT_OUT_SLOWLY) return run;
  const without = new Float64Array(withoutEach(tally, blocks.count).map(scaled));
  return {
    ...run,
    withoutEach: without,
    lastPlace: (tally.lastPlace ?? 0) * scale,
    rareSpread: (tally.rareSpread ?? 0) * scale,
    ...(tally.restsOnFew && { restsOnFew: true }),
  };
}

/** One run of a task whose score is the mean of several metrics. */
export function meanOfMetrics(metrics: readonly ResampledRun[]): ResampledRun {
  if (metrics.length === 1) return metrics[0];
  const resampled = new Float64Array(metrics[0].resampled.length);
  for (const metric of metrics) {
    for (let at = 0; at < resampled.length; at++) resampled[at] += metric.resampled[at];
  }
  for (let at = 0; at < resampled.length; at++) resampled[at] /= metrics.length;
  return { value: mean(metrics.map(({ value }) => value)), resampled };
}
