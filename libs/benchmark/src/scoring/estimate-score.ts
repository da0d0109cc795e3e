import {
  mean,
  meanOfMetrics,
  type Plan,
  type ResampledRun,
  resamplesOf,
  seedSummary,
  suiteSummary,
  suiteUncertainty,
  suiteWeights,
  taskUncertainty,
  type Uncertainty,
} from '@holdout/metrics';
import type { MetricSpec, TaskManifest } from '../model/index.js';
import type { Plans } from './plans.js';
import { type ScoreEstimate, type Shape, summaryOf } from './resampled-score.js';
import { type Doubts, doubtsOfAverage, doubtsOfMetric } from './unreliable-interval.js';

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

type MetricRuns = Omit<ScoredMetric, 'spec' | 'signature'>;

/** An average stays within the widest of its parts' ranges. */
function shapeOfAverage(parts: { shape: Shape }[]): Shape {
  const ends = parts.flatMap(({ shape }) => shape.range);
  return { range: [Math.min(...ends), Math.max(...ends)] };
}

/** The estimate of the mean of these metrics. `independent` are the runs that count towards the variance. */
export function estimateScore(
  metrics: MetricRuns[],
  independent: number[],
  plans: Plans,
): ScoreEstimate {
  const { plan, groups = plan, worth } = plans;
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
    const doubts = doubtsOf(metrics, independent, plans);
    return { averages, uncertainty, shape, doubts, ...(byBlocks && paired && { paired }) };
  }

  // One block shows no variance, and with no range either, both ends of the interval are unbounded.
  const resampled = new Float64Array(resamplesOf(plan));
  const unmeasured = independent.map((run) => ({ value: values[run], resampled }));
  const oneBlock = { ...plan, blocks: { ...plan.blocks, count: 1 } };
  return {
    averages,
    uncertainty: taskUncertainty(unmeasured, oneBlock),
    shape: { range: [-Infinity, Infinity] },
    doubts: { bias: 0 },
  };
}

function doubtsOf(metrics: MetricRuns[], independent: number[], plans: Plans): Doubts {
  if (metrics.length > 1) {
    const apart = metrics.map((metric) => estimateScore([metric], independent, plans));
    return doubtsOfAverage(
      apart.map((one) => ({ share: 1 / apart.length, doubts: one.doubts, score: summaryOf(one) })),
    );
  }
  const [{ byBlocks, byGroups = [], shape }] = metrics;
  const { plan, groups = plan } = plans;
  const runs = independent.map((run) => (byBlocks ?? byGroups)[run]);
  return doubtsOfMetric(runs, byBlocks ? plan : groups, shape);
}

/** The estimate of the tasks' weighted average. */
export function estimateSuite(
  scored: { task: Pick<TaskManifest, 'weight' | 'countsAs'>; estimate: ScoreEstimate }[],
): ScoreEstimate {
  const counted = scored
    .filter(({ task }) => task.weight > 0)
    .map(({ task: { weight, countsAs }, estimate }) => ({ weight, countsAs, ...estimate }));
  if (counted.length === 1) return counted[0];
  const weights = suiteWeights(counted);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return {
    averages: suiteSummary(counted.map((task) => ({ ...task, ...task.averages }))),
    uncertainty: suiteUncertainty(counted.map((task) => ({ ...task, ...task.uncertainty }))),
    ...(counted.some(({ paired }) => paired) && {
      paired: suiteUncertainty(
        counted.map((task) => ({ ...task, ...(task.paired ?? task.uncertainty) })),
      ),
    }),
    shape: shapeOfAverage(counted),
    doubts: doubtsOfAverage(
      counted.map((task, at) => ({
        share: weights[at] / total,
        doubts: task.doubts,
        score: summaryOf(task),
      })),
    ),
  };
}
