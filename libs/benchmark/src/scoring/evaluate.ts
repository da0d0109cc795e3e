import { type Bundle, InputError, type Limits, type Problem, quoteSome } from '@holdout/formats';
import {
  type Basis,
  groupBy,
  type Manifest,
  type ProgramLog,
  type ProgramOptions,
  type Programs,
  type ReadingOptions,
  type Result,
  type Run,
  type TaskManifest,
  tasksOfTrack,
  type TrackDefinition,
} from '../model/index.js';
import { fingerprintOf } from '../readers/fingerprint.js';
import type { TestSet } from '../test-set/test-set.js';
import type { ResampledScore } from './resampled-score.js';
import { scoreBasis, type ScoredBasis, type Scores, type ScoringOptions } from './score-basis.js';
import { validateSubmission, type Validation } from './validate.js';

export interface Outcome extends Omit<Validation, 'runs' | 'doubts'> {
  status: 'scored' | 'valid' | 'rejected';
  /** One for each basis that was asked for, in that order; none unless scored. */
  scores: Scores[];
  /** `result`, `findings` and `resampled` repeat those of the first of `scores`. */
  result: Result | null;
  findings: Problem[];
  resampled: ResampledScore[];
  /** A hash of each seed's predictions, however they were saved. Empty if unscored or offline. */
  fingerprints: string[];
  /** What organisers' programs printed, whatever the status. It may quote the labels. */
  programLogs: ProgramLog[];
}

export interface EvaluationOptions extends ScoringOptions, ProgramOptions, ReadingOptions {
  /** The rows to score: by default `['all']`. */
  bases?: readonly Basis[];
}

const unscored = (): Omit<Outcome, 'status' | keyof Validation> => ({
  scores: [],
  result: null,
  findings: [],
  resampled: [],
  fingerprints: [],
  programLogs: [],
});

/** Validates without scoring, and so without the labels. */
export async function checkSubmission(
  manifest: Manifest,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
  options: ReadingOptions = {},
): Promise<Outcome> {
  const {
    runs: _,
    doubts,
    ...checked
  } = await validateSubmission(manifest, track, bundles, limits, options);
  checked.warnings.push(...doubts);
  return { status: checked.problems.length > 0 ? 'rejected' : 'valid', ...checked, ...unscored() };
}

/**
 * Validates, then scores. A bad submission comes back as `rejected`; a basis that the test set lacks
 * is an `InputError`.
 */
export async function evaluateSubmission(
  testSet: TestSet,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
  { bases = ['all'], offline, planKey, column, ...programOptions }: EvaluationOptions = {},
): Promise<Outcome> {
  const tasks = tasksOfTrack(testSet.manifest.tasks, track);
  checkBases(testSet, tasks, bases);
  const {
    runs,
    doubts: _,
    ...checked
  } = await validateSubmission(testSet.manifest, track, bundles, limits, {
    column,
  });
  const rejected: Outcome = { status: 'rejected', ...checked, ...unscored() };
  if (checked.problems.length > 0) return rejected;

  const programs: Programs = { ...programOptions, logs: [], spentMilliseconds: 0 };
  const programLogs = programs.logs;
  const byBasis: ScoredBasis[] = [];
  for (const basis of bases) {
    const scored = await scoreBasis(testSet, tasks, runs, basis, { offline, planKey }, programs);
    if ('problems' in scored) return { ...rejected, problems: scored.problems, programLogs };
    byBasis.push(scored);
  }
  const scores: Scores[] = [];
  for (const scored of byBasis) scores.push(await scored.withSlices());
  const bySeed = offline ? [] : groupBy(runs, ({ seed }) => seed);
  const fingerprints = bySeed.map((own) => seedFingerprint(testSet, tasks, own));
  return { status: 'scored', ...checked, scores, ...scores[0], fingerprints, programLogs };
}

export function checkBases(testSet: TestSet, tasks: TaskManifest[], bases: readonly Basis[]): void {
  if (bases.length === 0) throw new Error('Scoring needs at least one basis.');
  const unsplit = tasks.filter((task) => !bases.every((basis) => testSet.hasBasis(task, basis)));
  if (unsplit.length === 0) return;
  const message =
    `There is no public or private part of ${quoteSome(unsplit.map(({ name }) => name))}: only a ` +
    "server knows how its sealed phases are split. Name the gold file's column of public and " +
    'private in `columns.split`, or use the basis all.';
  throw new InputError({ code: 'no-split', message });
}

/** Hashes one seed's predictions in all tasks. The server stores this, so it must never change. */
function seedFingerprint(testSet: TestSet, tasks: TaskManifest[], runs: Run[]): string {
  const sorted = tasks.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const parts = sorted.flatMap((task) => {
    const run = runs.find((one) => one.task === task.name);
    if (!run) return [];
    const predicted = testSet.predicted(task, run.predictions) ?? run.fingerprint;
    return [
      `${task.name}\0`,
      predicted instanceof Int32Array ? predicted : JSON.stringify(predicted),
    ];
  });
  return fingerprintOf(parts);
}
