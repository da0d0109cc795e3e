import {
  mean,
  meanOfMetrics,
  type Plan,
  type ResampledRun,
  seedSummary,
  taskUncertainty,
  type Uncertainty,
} from '@holdout/metrics';
import type { MetricSpec } from '../model/index.js';
import type { Plans } from './plans.js';
import type { ScoreEstimate, Shape } from './resampled-score.js';

export interface ScoredMetric {
  spec: MetricSpec;
  signature: string;
  shape: Shape;
  /** Each run's value, or null where the metric is undefined. */
  seeds: (number | null)[];
  /** Each run resampled by `plan`, and by `groups`. With neither, the metric has no interval. */
  byBlocks?: ResampledRun[];
  byGroups?: ResampledRun[];
}

/** An average stays within the widest of its parts' ranges. */
export function shapeOfAverage(parts: { shape: Shape }[]): Shape {
  const ends = parts.flatMap(({ shape }) => shape.range);
  return { range: [Math.min(...ends), Math.max(...ends)] };
}

/** The estimate of the mean of these metrics. `independent` are the runs that count towards the variance. */
export function estimateScore(
  metrics: ScoredMetric[],
  independent: number[],
  { plan, groups = plan, worth }: Plans,
): ScoreEstimate {
  const uncertaintyBy = (
    own: Plan,
    lists: (ResampledRun[] | undefined)[],
  ): Uncertainty | undefined => {
    if (!lists.every((list) => list !== undefined)) return undefined;
    const counted = independent.map((run) => meanOfMetrics(lists.map((list) => list[run])));
    const found = taskUncertainty(counted, own);
    if (!worth) return found;
    const [units, blocks] = [
      Math.min(found.units, worth.units),
      Math.min(found.blocks, worth.blocks),
    ];
    return { ...found, units, blocks };
  };
  const byBlocks = uncertaintyBy(
    plan,
    metrics.map((metric) => metric.byBlocks),
  );
  const paired = uncertaintyBy(
    groups,
    metrics.map((metric) => metric.byGroups),
  );
  const values = metrics[0].seeds.map((_, run) =>
    mean(metrics.map(({ seeds }) => seeds[run] ?? 0)),
  );
  const averages = seedSummary(values);
  const uncertainty = byBlocks ?? paired;
  if (uncertainty) {
    const shape = metrics.length === 1 ? metrics[0].shape : shapeOfAverage(metrics);
    return { averages, uncertainty, shape, ...(byBlocks && paired && { paired }) };
  }

  // One block shows no variance, and with no range either, both ends of the interval are unbounded.
  const resampled = new Float64Array(plan.weights.length);
  const unmeasured = independent.map((run) => ({ value: values[run], resampled }));
  const oneBlock = { ...plan, blocks: { ...plan.blocks, count: 1 } };
  return {
    averages,
    uncertainty: taskUncertainty(unmeasured, oneBlock),
    shape: { range: [-Infinity, Infinity] },
  };
}
