import type { Bundle, Limits, Problem } from '@holdout/formats';
import { createMetric, mean, seedSummary, suiteSummary } from '@holdout/metrics';
import type { TrackDefinition } from '../definition/definition.js';
import { typeOf } from '../task-types/registry.js';
import { type Manifest, type TaskManifest, tasksOfTrack } from '../test-set/manifest.js';
import type { TestSet } from '../test-set/test-set.js';
import { meanBreakdown } from './mean-breakdown.js';
import type { MetricResult, Result, TaskResult } from './result.js';
import { type Run, validateSubmission, type Validation } from './validate.js';

export interface Outcome extends Omit<Validation, 'runs'> {
  status: 'scored' | 'valid' | 'rejected';
  result: Result | null;
}

type Notes = Pick<Validation, 'problems' | 'warnings'>;

/** Validates without scoring, and so without the labels. */
export async function checkSubmission(
  manifest: Manifest,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
): Promise<Outcome> {
  const { problems, warnings, files, ignored } = await validateSubmission(
    manifest,
    track,
    bundles,
    limits,
  );
  const status = problems.length > 0 ? 'rejected' : 'valid';
  return { status, problems, warnings, files, ignored, result: null };
}

/** Validates, then scores. Bad input comes back as `rejected`. `offline` is for whoever holds the labels. */
export async function evaluateSubmission(
  testSet: TestSet,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
  { offline = false } = {},
): Promise<Outcome> {
  const { runs, ...checked } = await validateSubmission(testSet.manifest, track, bundles, limits);
  const rejected: Outcome = { status: 'rejected', ...checked, result: null };
  if (checked.problems.length > 0) return rejected;

  const tasks = tasksOfTrack(testSet.manifest.tasks, track);
  const scored = tasks.flatMap((task) => {
    const own = runs.filter((run) => run.task === task.name);
    if (own.length === 0) return [];
    const result = scoreTask(testSet, task, own, checked);
    const tables = meanBreakdown(
      own.map((run) => testSet.breakdown(task, run.predictions, offline)),
    );
    if (tables.length > 0) result.breakdown = tables;
    if (typeOf(task).selfReported) result.selfReported = true;
    return { task, result };
  });
  if (checked.problems.length > 0) return rejected;

  // A track of one task is scored by that task, whatever its weight.
  const score =
    tasks.length === 1
      ? scored[0].result.score
      : suiteSummary(
          scored.map(({ task: { weight, countsAs }, result }) => ({
            weight,
            countsAs,
            seeds: result.score.seeds,
          })),
        );
  const byName = Object.fromEntries(scored.map(({ task, result }) => [task.name, result]));
  return { status: 'scored', ...checked, result: { basis: 'all', score, tasks: byName } };
}

function scoreTask(testSet: TestSet, task: TaskManifest, runs: Run[], notes: Notes): TaskResult {
  const metrics = task.metrics.map((spec) => {
    const { scale, direction, signature } = createMetric(spec.id, spec.options);
    const scorer = testSet.scorer(task, spec);
    const seeds = runs.map(({ file, predictions }) => {
      const value = scorer(predictions).value();
      if (value !== null && Number.isFinite(value * scale)) return value * scale;
      // Where lower is better, 0 would be the best score of all.
      const [list, advice]: [Problem[], string] =
        direction === 'higher'
          ? [notes.warnings, 'all predictions are the same. It counts as 0.']
          : [notes.problems, 'it is too large for a number. Check the scale of the values.'];
      const message = `${spec.name} is undefined for this file, as when ${advice}`;
      list.push({ code: 'undefined-metric', file, message });
      return null;
    });
    return { spec, result: { ...summariseMetric(seeds), signature } };
  });

  const averaged = metrics.filter(({ spec }) => spec.averaged);
  return {
    score: seedSummary(
      runs.map((_, run) => mean(averaged.map(({ result }) => result.seeds[run] ?? 0))),
    ),
    metrics: Object.fromEntries(metrics.map(({ spec, result }) => [spec.name, result])),
  };
}

function summariseMetric(seeds: (number | null)[]): Omit<MetricResult, 'signature'> {
  if (seeds.every((value) => value === null)) return { median: null, mean: null, sd: null, seeds };
  return { ...seedSummary(seeds.map((value) => value ?? 0)), seeds };
}
