import type { Problem } from '@holdout/formats';
import {
  type Basis,
  groupBy,
  precisionOf,
  unitsFlag,
  type Programs,
  type Result,
  type ScoredTask,
  type Run,
  type TaskManifest,
} from '../model/index.js';
import { typeOf, unitsOf } from '../task-types/registry.js';
import type { TestSet } from '../test-set/test-set.js';
import { estimateSuite } from './estimate-score.js';
import { findings } from './findings.js';
import { meanBreakdown } from './mean-breakdown.js';
import { plansOf } from './plans.js';
import {
  type ResampledScore,
  resampledScoreOf,
  type ScoreEstimate,
  summaryOf,
} from './resampled-score.js';
import type { Notes } from './score-metrics.js';
import { scoreSlices, type SlicedTask } from './score-slices.js';
import { scoreTask } from './score-task.js';

/** Everything that is computed from the labels of one basis. */
export interface Scores {
  result: Result;
  /** Warnings that depend on the labels, and so fall under the feedback policy. They quote unrounded scores. */
  findings: Problem[];
  /** The suite's score, then each task's, then each slice's. They are as secret as the labels. */
  resampled: ResampledScore[];
}

export interface ScoringOptions {
  /** The caller holds the labels, so results may have figures that no board may show. */
  offline?: boolean;
  /** Secret bytes that seed the resampling. Only entries scored with one key can be compared. */
  planKey?: Uint8Array;
}

export interface ScoredBasis extends Scores {
  /** Scores the slices too. It is a step apart, so that no task's interval loses time to a slice. */
  withSlices(): Promise<Scores>;
}

export type EstimatedTask = ScoredTask & SlicedTask & { estimate: ScoreEstimate };

/** Scores each task that has runs. If there are problems, the runs are rejected. */
export async function scoreTasks(
  testSet: TestSet,
  tasks: TaskManifest[],
  runs: Run[],
  basis: Basis,
  { offline = false, planKey }: ScoringOptions,
  programs: Programs,
): Promise<Notes & { scored: EstimatedTask[] }> {
  const byTask = tasks.map((task) => runs.filter((run) => run.task === task.name));
  const notes: Notes = { problems: [], findings: [] };
  const scored: EstimatedTask[] = [];
  for (const [at, task] of tasks.entries()) {
    const own = byTask[at];
    // Once the submission is sure to be rejected, no more programs are run for it.
    if (own.length === 0 || (task.program && notes.problems.length > 0)) continue;
    const independent = independentRuns(own, byTask);
    const plans = plansOf(testSet, task, basis, planKey);
    const request = { task, runs: own, independent, basis, ...plans };
    const score = await scoreTask(testSet, request, notes, programs);
    if (!score) continue;
    const tables = meanBreakdown(
      basis === 'all' ? own.map((run) => testSet.breakdown(task, run.predictions, offline)) : [],
    );
    if (tables.length > 0) score.result.breakdown = tables;
    if (typeOf(task).selfReported) score.result.selfReported = true;
    scored.push({ task, runs: own, basis, plan: plans.plan, ...score });
  }
  return { ...notes, scored };
}

/** The scores of a track's tasks, or the problems that reject the runs. */
export async function scoreBasis(
  testSet: TestSet,
  tasks: TaskManifest[],
  runs: Run[],
  basis: Basis,
  options: ScoringOptions,
  programs: Programs,
): Promise<ScoredBasis | { problems: Problem[] }> {
  const { scored, ...notes } = await scoreTasks(testSet, tasks, runs, basis, options, programs);
  if (notes.problems.length > 0) return { problems: notes.problems };

  // A track of one task is scored by that task, whatever its weight.
  const suite = tasks.length === 1 ? scored[0].estimate : estimateSuite(scored);
  const explanations = scored.flatMap((one) => findings(testSet, one));
  const byName = Object.fromEntries(scored.map(({ task, result }) => [task.name, result]));
  const scores: Scores = {
    result: {
      basis,
      ...unitsFlag(tasks.map(unitsOf)),
      precision: precisionOf(tasks),
      score: summaryOf(suite),
      tasks: byName,
    },
    findings: [...notes.findings, ...explanations],
    resampled: [
      resampledScoreOf(null, suite),
      ...scored.map(({ task, estimate }) => resampledScoreOf(task.name, estimate)),
    ],
  };
  const withSlices = async (): Promise<Scores> => {
    const ofSlices = await scoreSlices(scored);
    return {
      result: scores.result,
      findings: [...scores.findings, ...ofSlices.findings],
      resampled: [...scores.resampled, ...ofSlices.resampled],
    };
  };
  return { ...scores, withSlices };
}

/**
 * Picks the runs that count towards seed variance, which copies would understate. Seeds that agree in
 * every task count once, as do the seeds of a task in which all agree. Other matches may be chance.
 */
function independentRuns(own: Run[], byTask: Run[][]): number[] {
  if (own.every(({ fingerprint }) => fingerprint === own[0].fingerprint)) return [0];
  const fingerprints = (at: number): string =>
    byTask.map((runs) => runs.find(({ seed }) => seed === own[at].seed)?.fingerprint).join();
  return groupBy([...own.keys()], fingerprints).map(([first]) => first);
}
