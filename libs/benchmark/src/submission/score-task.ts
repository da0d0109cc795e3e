import type { Problem } from '@holdout/formats';
import {
  createMetric,
  meanOfMetrics,
  type Plan,
  resample,
  type ResampledRun,
  seedSummary,
  taskUncertainty,
} from '@holdout/metrics';
import type { MetricSpec } from '../definition/definition.js';
import type { TaskManifest } from '../test-set/manifest.js';
import type { TestSet } from '../test-set/test-set.js';
import type { Basis, MetricResult, TaskResult } from './result.js';
import { type Measured, summaryOf } from './spread.js';
import type { Run } from './validate.js';

export interface TaskRuns {
  task: TaskManifest;
  runs: Run[];
  /** The positions in `runs` of those that count towards the variance: copies do not. */
  independent: number[];
  basis: Basis;
  plan: Plan;
}

export interface Notes {
  problems: Problem[];
  findings: Problem[];
}

interface ScoredMetric {
  spec: MetricSpec;
  signature: string;
  shape: Measured['shape'];
  /** Null where the metric is undefined. */
  seeds: (number | null)[];
  resampled: ResampledRun[];
}

/** Returns nothing if it adds a problem to `notes`. */
export function scoreTask(
  testSet: TestSet,
  own: TaskRuns,
  notes: Notes,
): { result: TaskResult; measured: Measured } | undefined {
  const before = notes.problems.length;
  const metrics = own.task.metrics.map((spec) => scoreMetric(testSet, own, spec, notes));
  if (notes.problems.length > before) return undefined;

  const averaged = metrics.filter(({ spec }) => spec.averaged);
  const measured = measure(
    own.runs.map((_, run) => meanOfMetrics(averaged.map(({ resampled }) => resampled[run]))),
    averaged.length === 1 ? averaged[0].shape : shapeOfAverage(averaged),
    own,
  );
  const byName = metrics.map((metric) => [metric.spec.name, metricResult(metric, own)] as const);
  return { result: { score: summaryOf(measured), metrics: Object.fromEntries(byName) }, measured };
}

/** An average stays within the widest of its parts' ranges. */
export function shapeOfAverage(parts: Pick<Measured, 'shape'>[]): Measured['shape'] {
  const ends = parts.flatMap(({ shape }) => shape.range);
  return { range: [Math.min(...ends), Math.max(...ends)] };
}

function scoreMetric(
  testSet: TestSet,
  { task, runs, basis, plan }: TaskRuns,
  spec: MetricSpec,
  notes: Notes,
): ScoredMetric {
  const metric = createMetric(spec.id, spec.options);
  const { id, scale, range, direction, signature } = metric;
  const scorer = testSet.scorer(task, spec, basis);
  const resampled: ResampledRun[] = [];
  const seeds = runs.map(({ file, predictions }) => {
    const tally = scorer(predictions, plan.blocks);
    resampled.push(resample(metric, tally, plan));
    const value = tally.value();
    if (value !== null && Number.isFinite(value * scale)) return value * scale;
    // Where lower is better, 0 would be the best score of all.
    const [list, advice]: [Problem[], string] =
      direction === 'higher'
        ? [notes.findings, 'all predictions are the same. It counts as 0.']
        : [notes.problems, 'it is too large for a number. Check the scale of the values.'];
    const message = `${spec.name} is undefined for this file, as when ${advice}`;
    list.push({ code: 'undefined-metric', file, message });
    return null;
  });
  const [least, most] = range.map((end) => end * scale);
  const shape = { range: [least, most] as const, proportion: id === 'accuracy' };
  return { spec, signature, shape, seeds, resampled };
}

function measure(
  runs: ResampledRun[],
  shape: Measured['shape'],
  { independent, plan }: TaskRuns,
): Measured {
  const counted = independent.map((run) => runs[run]);
  return {
    averages: seedSummary(runs.map(({ value }) => value)),
    uncertainty: taskUncertainty(counted, plan),
    shape,
  };
}

function metricResult(metric: ScoredMetric, own: TaskRuns): MetricResult {
  const { seeds, resampled, shape, signature } = metric;
  const summary = { ...summaryOf(measure(resampled, shape, own)), seeds, signature };
  if (seeds.some((value) => value !== null)) return summary;
  return { ...summary, median: null, mean: null, sd: null, interval: null, meanInterval: null };
}
