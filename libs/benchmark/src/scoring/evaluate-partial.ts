/** Scores an experiment that is still running: the tasks and seeds that exist so far. */
import type { Bundle, Limits, Problem } from '@holdout/formats';
import { suiteSummary, UNBOUNDED } from '@holdout/metrics';
import {
  type Basis,
  type ProgramLog,
  type ProgramOptions,
  type Programs,
  type ReadingOptions,
  type Result,
  type Summary,
  type TaskManifest,
  tasksOfTrack,
  type TrackDefinition,
} from '../model/index.js';
import type { TestSet } from '../test-set/test-set.js';
import { estimateSuite } from './estimate-score.js';
import { checkBases } from './evaluate.js';
import { findings } from './findings.js';
import { type ResampledScore, resampledScoreOf, summaryOf } from './resampled-score.js';
import { type EstimatedTask, scoreTasks } from './score-basis.js';
import { validateSubmission, type Validation } from './validate.js';

/** It has no `score` while a task of the average is missing. */
export type PartialResult = Pick<Result, 'tasks'> & Partial<Pick<Result, 'score'>>;

export interface PartialOutcome extends Omit<Validation, 'runs' | 'doubts'> {
  /** Null if the files are rejected. */
  result: PartialResult | null;
  findings: Problem[];
  resampled: ResampledScore[];
  programLogs: ProgramLog[];
}

/** As `evaluateSubmission` offline, but a missing task or seed is no fault. Slices are not scored. */
export async function evaluatePartial(
  testSet: TestSet,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
  {
    basis = 'all',
    column,
    ...programOptions
  }: ProgramOptions & ReadingOptions & { basis?: Basis } = {},
): Promise<PartialOutcome> {
  const tasks = tasksOfTrack(testSet.manifest.tasks, track);
  checkBases(testSet, tasks, [basis]);
  const reading = { column, partial: true };
  const {
    runs,
    doubts: _,
    ...checked
  } = await validateSubmission(testSet.manifest, track, bundles, limits, reading);
  const programs: Programs = { ...programOptions, logs: [], spentMilliseconds: 0 };
  const rejected = {
    ...checked,
    result: null,
    findings: [],
    resampled: [],
    programLogs: programs.logs,
  };
  if (checked.problems.length > 0) return rejected;

  const { scored, ...notes } = await scoreTasks(
    testSet,
    tasks,
    runs,
    basis,
    { offline: true },
    programs,
  );
  if (notes.problems.length > 0) return { ...rejected, problems: notes.problems };
  const { score, resampled } = averageOf(tasks, scored);
  return {
    ...checked,
    result: { score, tasks: Object.fromEntries(scored.map((one) => [one.task.name, one.result])) },
    findings: [...notes.findings, ...scored.flatMap((one) => findings(testSet, one))],
    resampled: [
      ...resampled,
      ...scored.map(({ task, estimate }) => resampledScoreOf(task.name, estimate)),
    ],
    programLogs: programs.logs,
  };
}

function averageOf(
  tasks: TaskManifest[],
  scored: EstimatedTask[],
): { score?: Summary; resampled: ResampledScore[] } {
  const counts = ({ weight }: TaskManifest): boolean => weight > 0 || tasks.length === 1;
  const counted = scored.filter(({ task }) => counts(task));
  if (counted.length < tasks.filter(counts).length) return { resampled: [] };

  const seedLists = counted.map(({ runs }) => JSON.stringify(runs.map(({ seed }) => seed)));
  if (new Set(seedLists).size > 1) return { score: averageOfUnlikeSeeds(counted), resampled: [] };
  const suite = counted.length === 1 ? counted[0].estimate : estimateSuite(counted);
  return { score: summaryOf(suite), resampled: [resampledScoreOf(null, suite)] };
}

/** The tasks' medians and means have an average. Its deviation and interval need whole runs of the suite. */
function averageOfUnlikeSeeds(counted: EstimatedTask[]): Summary {
  const average = (statistic: 'median' | 'mean'): number =>
    suiteSummary(counted.map(({ task, result }) => ({ ...task, seeds: [result.score[statistic]] })))
      .mean;
  const none: Summary['interval'] = [-UNBOUNDED, UNBOUNDED];
  return {
    median: average('median'),
    mean: average('mean'),
    sd: null,
    seeds: [],
    interval: none,
    meanInterval: none,
    seedVarianceIncluded: false,
  };
}
