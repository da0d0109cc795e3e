import type { Problem } from '@holdout/formats';
import { suiteSummary, suiteUncertainty } from '@holdout/metrics';
import { findings } from '../findings/index.js';
import { groupBy } from '../group-by.js';
import { typeOf } from '../task-types/registry.js';
import type { TaskManifest } from '../test-set/manifest.js';
import type { TestSet } from '../test-set/test-set.js';
import { meanBreakdown } from './mean-breakdown.js';
import { planOf } from './plans.js';
import type { Basis, Result } from './result.js';
import { type Notes, scoreTask, shapeOfAverage } from './score-task.js';
import { type Measured, type Spread, spreadOf, summaryOf } from './spread.js';
import type { Run } from './validate.js';

/** All that follows from the labels of one basis. */
export interface Scores {
  result: Result;
  /** Warnings that depend on the labels, and so fall under the feedback policy. They quote unrounded scores. */
  findings: Problem[];
  /** The suite's, then each task's. They are as secret as the labels. */
  spreads: Spread[];
}

export interface ScoringOptions {
  /** For whoever holds the labels: allows figures that no board may show. */
  offline?: boolean;
  /** Secret bytes that seed the resampling. Only entries scored with one key can be compared. */
  planKey?: Uint8Array;
}

/** The scores of a track's tasks, or the problems that reject the runs. */
export function scoreBasis(
  testSet: TestSet,
  tasks: TaskManifest[],
  runs: Run[],
  basis: Basis,
  { offline = false, planKey }: ScoringOptions,
): Scores | { problems: Problem[] } {
  const byTask = tasks.map((task) => runs.filter((run) => run.task === task.name));
  const notes: Notes = { problems: [], findings: [] };
  const scored = tasks.flatMap((task, at) => {
    const own = byTask[at];
    if (own.length === 0) return [];
    const independent = independentRuns(own, byTask);
    const plan = planOf(testSet, task, basis, planKey);
    const score = scoreTask(testSet, { task, runs: own, independent, basis, plan }, notes);
    if (!score) return [];
    const tables = meanBreakdown(
      basis === 'all' ? own.map((run) => testSet.breakdown(task, run.predictions, offline)) : [],
    );
    if (tables.length > 0) score.result.breakdown = tables;
    if (typeOf(task).selfReported) score.result.selfReported = true;
    return { task, runs: own, ...score };
  });
  if (notes.problems.length > 0) return { problems: notes.problems };

  // A track of one task is scored by that task, whatever its weight.
  const suite = tasks.length === 1 ? scored[0].measured : measureSuite(scored);
  const byName = Object.fromEntries(scored.map(({ task, result }) => [task.name, result]));
  return {
    result: { basis, score: summaryOf(suite), tasks: byName },
    findings: [...notes.findings, ...findings(testSet, scored, basis)],
    spreads: [
      spreadOf(null, suite),
      ...scored.map(({ task, measured }) => spreadOf(task.name, measured)),
    ],
  };
}

/**
 * Copies would pass for a method that does not vary. So seeds that agree in every task are one run,
 * and so are all seeds of a task in which all agree. Others may agree by chance, as collapsed runs do.
 */
function independentRuns(own: Run[], byTask: Run[][]): number[] {
  if (own.every(({ fingerprint }) => fingerprint === own[0].fingerprint)) return [0];
  const fingerprints = (seed: number): string =>
    byTask.map((runs) => runs.at(seed)?.fingerprint).join();
  return groupBy([...own.keys()], fingerprints).map(([first]) => first);
}

function measureSuite(scored: { task: TaskManifest; measured: Measured }[]): Measured {
  const counted = scored
    .filter(({ task }) => task.weight > 0)
    .map(({ task: { weight, countsAs }, measured }) => ({ weight, countsAs, ...measured }));
  if (counted.length === 1) return counted[0];
  return {
    averages: suiteSummary(counted.map((task) => ({ ...task, ...task.averages }))),
    uncertainty: suiteUncertainty(counted.map((task) => ({ ...task, ...task.uncertainty }))),
    shape: shapeOfAverage(counted),
  };
}
