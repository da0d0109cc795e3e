/** Each of a task's metrics for each run, on the task's rows and on its slices. */
import { InputError, type Problem } from '@holdout/formats';
import { type Plan, resample, type ResampledRun, type Tally } from '@holdout/metrics';
import type {
  Basis,
  Finding,
  MeasuredMetric,
  MeasuredPart,
  MetricFacts,
  MetricSpec,
  Programs,
  Run,
  TaskManifest,
} from '../model/index.js';
import { metricOf, typeOf } from '../task-types/registry.js';
import type { TestSet } from '../test-set/test-set.js';
import { averageMeasured, averageTally } from './average-over.js';
import type { ScoredMetric } from './estimate-score.js';
import { type Plans, rowsInWords, type TaskPlans } from './plans.js';
import type { Shape } from './resampled-score.js';

export interface TaskRuns extends TaskPlans {
  task: TaskManifest;
  runs: Run[];
  /** The positions in `runs` of those that count towards the variance: copies do not. */
  independent: number[];
  basis: Basis;
}

export interface Notes {
  problems: Problem[];
  findings: Problem[];
}

/** The metrics that make up the task's score, on one slice. */
export interface SliceMetrics {
  /** Absent if the slice could not be scored. */
  metrics?: ScoredMetric[];
  findings: Finding[];
  withIntervals?: () => Promise<SliceMetrics>;
}

export interface TaskMetrics {
  metrics: ScoredMetric[];
  scoreSlice: (at: number) => Promise<SliceMetrics>;
}

/** If this adds a problem to `notes`, what it returns means nothing. */
export async function scoreMetrics(
  testSet: TestSet,
  own: TaskRuns,
  notes: Notes,
  programs: Programs,
): Promise<TaskMetrics | undefined> {
  if (typeOf(own.task).measure) {
    return measureMetrics(testSet, own, notes, programs).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      notes.problems.push(...error.problems);
      return undefined;
    });
  }
  const scored = own.task.metrics.map((spec) => tallyMetric(testSet, own, spec, notes));
  const scoreSlice = (at: number): Promise<SliceMetrics> =>
    Promise.resolve({ metrics: scored.flatMap(({ slices }) => slices.at(at) ?? []), findings: [] });
  return { metrics: scored.map(({ whole }) => whole), scoreSlice };
}

export const shapeOf = ({ range, scale, proportion, squaresErrors }: MetricFacts): Shape => ({
  range: [range[0] * scale, range[1] * scale],
  proportion,
  squaresErrors,
});

const described = (
  spec: MetricSpec,
  facts: MetricFacts,
): Pick<ScoredMetric, 'spec' | 'signature' | 'shape'> => ({
  spec,
  signature: facts.signature,
  shape: shapeOf(facts),
});

/** One of Holdout's metrics. A tally can be large, so each run's is used up before the next is made. */
function tallyMetric(
  testSet: TestSet,
  { task, runs, basis, plan, averaged, ...own }: TaskRuns,
  spec: MetricSpec,
  notes: Notes,
): { whole: ScoredMetric; slices: ScoredMetric[] } {
  const facts = metricOf(task, spec);
  const start = (): ScoredMetric => ({ ...described(spec, facts), seeds: [], byBlocks: [] });
  const addRun = (metric: ScoredMetric, tally: Tally, by: Plan): void => {
    const value = (tally.value() ?? NaN) * facts.scale;
    metric.seeds.push(Number.isFinite(value) ? value : null);
    metric.byBlocks?.push(resample(facts, tally, by));
  };
  const whole = start();
  const slices = spec.averaged ? own.slices.map(start) : [];
  const scorer = testSet.scorer(task, spec, basis);
  for (const { file, predictions } of runs) {
    const pooled = scorer(predictions, plan.blocks);
    const mean = averaged && averageTally(pooled, averaged, plan.blocks, facts);
    addRun(whole, mean?.tally ?? pooled, plan);
    slices.forEach((metric, at) => {
      const slice = own.slices[at];
      addRun(metric, pooled.part(slice.rows, slice.plan.blocks), slice.plan);
    });

    if (whole.seeds.at(-1) !== null && !mean?.hasUndefined) continue;
    const where = whole.seeds.at(-1) === null ? 'this file' : 'a slice of this file';
    // An undefined value counts as 0. That would win where lower is better, and beat an R² that has
    // overflowed, so reject those files.
    const hasOverflowed = whole.seeds.at(-1) === null && pooled.value() !== null;
    const [list, advice]: [Problem[], string] =
      facts.direction === 'higher' && !hasOverflowed
        ? [
            notes.findings,
            `${facts.undefinedWhen ?? 'all predictions are the same'}. It counts as 0.`,
          ]
        : [notes.problems, 'it is too large for a number. Check the scale of the values.'];
    const message = `${spec.name} is undefined for ${where}, as when ${advice}`;
    list.push({ code: 'undefined-metric', file, message });
  }
  return { whole, slices };
}

/** The metrics of a type that measures its own. */
async function measureMetrics(
  testSet: TestSet,
  { task, runs, basis, plan, groups = plan, slices, averaged }: TaskRuns,
  notes: Notes,
  programs: Programs,
): Promise<TaskMetrics> {
  const rows = rowsInWords(basis);
  const pooled = await testSet.measure({ task, runs, plan, groups, rows, programs });
  const measured = averaged
    ? await averageMeasured(pooled, averaged, { blocks: plan.blocks, groups: groups.blocks })
    : pooled;
  for (const { code, message } of measured.findings) {
    notes.findings.push({ code, message: `${task.name}: ${message}` });
  }

  const scoreSlice = async (at: number): Promise<SliceMetrics> => {
    const slice = slices[at];
    const specs = task.metrics.filter((spec) => spec.averaged);
    const convert = ({ metrics, findings, withIntervals }: MeasuredPart): SliceMetrics => ({
      metrics: metrics?.map((metric, place) => resampleMeasured(task, specs[place], metric, slice)),
      findings,
      withIntervals: withIntervals && (() => withIntervals().then(convert)),
    });
    const dealt = { blocks: slice.plan.blocks, groups: (slice.groups ?? slice.plan).blocks };
    const words = rowsInWords(basis, slice);
    return convert(await measured.part({ rows: slice.rows, ...dealt, words, required: false }));
  };
  const metrics = measured.metrics.map((metric, at) =>
    resampleMeasured(task, task.metrics[at], metric, { plan, groups }),
  );
  return { metrics, scoreSlice };
}

function resampleMeasured(
  task: TaskManifest,
  spec: MetricSpec,
  { values, byBlocks, byGroups }: MeasuredMetric,
  { plan, groups = plan }: Plans,
): ScoredMetric {
  const facts = metricOf(task, spec);
  const by = (own: Plan, tallies?: Tally[]): ResampledRun[] | undefined =>
    tallies?.map((tally) => resample(facts, tally, own));
  return {
    ...described(spec, facts),
    seeds: values.map((value) => value * facts.scale),
    byBlocks: by(plan, byBlocks),
    byGroups: by(groups, byGroups),
  };
}
