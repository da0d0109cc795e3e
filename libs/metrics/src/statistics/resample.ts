import { mean } from '../averages.js';
import { shortcutOf } from '../kernels/shortcut.js';
import { inWorkspace } from '../kernels/workspace.js';
import type { DataKind, MetricTraits, Tally } from '../metric.js';
import { withoutEach } from './jackknife.js';
import { drawsOf, type Plan } from './plan.js';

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
  plan: Plan,
): ResampledRun {
  const { count } = plan.blocks;
  const worst = direction === 'higher' ? 0 : Infinity;
  const scaled = (values: Float64Array): Float64Array => scaleAll(values, scale, worst);
  const resampled = scaled(byShortcut(tally, plan) ?? oneByOne(tally, plan));
  const run = { value: scaled(doublesOf([tally.value()]))[0], resampled };
  if (!tally.withoutEach && count > MOST_BLOCKS_LEFT_OUT_SLOWLY) return run;
  const without = scaled(doublesOf(withoutEach(tally, count)));
  return {
    ...run,
    withoutEach: without,
    lastPlace: (tally.lastPlace ?? 0) * scale,
    rareSpread: (tally.rareSpread ?? 0) * scale,
    ...(tally.restsOnFew && { restsOnFew: true }),
  };
}

function byShortcut(tally: Tally, plan: Plan): Float64Array | undefined {
  const shortcut = shortcutOf(tally);
  const draws = drawsOf(plan);
  if (!shortcut || !draws) return undefined;
  return inWorkspace(draws, (space) => {
    const values = new Float64Array(draws.resamples);
    shortcut(space, values);
    return values;
  });
}

const oneByOne = (tally: Tally, { weights }: Plan): Float64Array =>
  doublesOf(
    weights.map((drawn) => (tally.approximate ? tally.approximate(drawn) : tally.value(drawn))),
  );

function doublesOf(values: readonly (number | null)[]): Float64Array {
  const doubles = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) doubles[at] = values[at] ?? NaN;
  return doubles;
}

function scaleAll(values: Float64Array, scale: number, worst: number): Float64Array {
  for (let at = 0; at < values.length; at++) {
    const scaled = values[at] * scale;
    values[at] = Number.isFinite(scaled) ? scaled : worst;
  }
  return values;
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
