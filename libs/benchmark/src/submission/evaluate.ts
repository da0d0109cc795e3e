import { createHash } from 'node:crypto';
import { type Bundle, InputError, type Limits, type Problem, quoteSome } from '@holdout/formats';
import type { TrackDefinition } from '../definition/definition.js';
import { groupBy } from '../group-by.js';
import { type Manifest, type TaskManifest, tasksOfTrack } from '../test-set/manifest.js';
import type { TestSet } from '../test-set/test-set.js';
import type { Basis, Result } from './result.js';
import { scoreBasis, type Scores, type ScoringOptions } from './score-basis.js';
import type { Spread } from './spread.js';
import { type Run, validateSubmission, type Validation } from './validate.js';

export interface Outcome extends Omit<Validation, 'runs'> {
  status: 'scored' | 'valid' | 'rejected';
  /** One for each basis that was asked for, in that order; none unless scored. */
  scores: Scores[];
  /** These three are the first of `scores`. */
  result: Result | null;
  findings: Problem[];
  spreads: Spread[];
  /** For each run, a hash of what it predicts in all tasks, however it was saved; none unless scored. */
  fingerprints: string[];
}

export interface EvaluationOptions extends ScoringOptions {
  /** The rows to score: by default `['all']`. */
  bases?: readonly Basis[];
}

const unscored = (): Omit<Outcome, 'status' | keyof Validation> => ({
  scores: [],
  result: null,
  findings: [],
  spreads: [],
  fingerprints: [],
});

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
  return { status, problems, warnings, files, ignored, ...unscored() };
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
  { bases = ['all'], ...options }: EvaluationOptions = {},
): Promise<Outcome> {
  const tasks = tasksOfTrack(testSet.manifest.tasks, track);
  checkBases(testSet, tasks, bases);
  const { runs, ...checked } = await validateSubmission(testSet.manifest, track, bundles, limits);
  const rejected: Outcome = { status: 'rejected', ...checked, ...unscored() };
  if (checked.problems.length > 0) return rejected;

  const scores: Scores[] = [];
  for (const basis of bases) {
    const scored = scoreBasis(testSet, tasks, runs, basis, options);
    if ('problems' in scored) return { ...rejected, problems: scored.problems };
    scores.push(scored);
  }
  const fingerprints = groupBy(runs, ({ seed }) => seed).map((own) =>
    fingerprintOf(testSet, tasks, own),
  );
  return { status: 'scored', ...checked, scores, ...scores[0], fingerprints };
}

function checkBases(testSet: TestSet, tasks: TaskManifest[], bases: readonly Basis[]): void {
  if (bases.length === 0) throw new Error('Scoring needs at least one basis.');
  const unsplit = tasks.filter((task) => !bases.every((basis) => testSet.hasBasis(task, basis)));
  if (unsplit.length === 0) return;
  const message =
    `There is no public or private part of ${quoteSome(unsplit.map(({ name }) => name))}: only a ` +
    "server knows how its sealed phases are split. Name the gold file's column of public and " +
    'private in `columns.split`, or use the basis all.';
  throw new InputError({ code: 'no-split', message });
}

/** Of one seed's files. */
function fingerprintOf(testSet: TestSet, tasks: TaskManifest[], runs: Run[]): string {
  const hash = createHash('sha256');
  for (const task of tasks.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const run = runs.find((one) => one.task === task.name);
    if (!run) continue;
    const predicted = testSet.predicted(task, run.predictions) ?? run.fingerprint;
    hash.update(`${task.name}\0`);
    hash.update(predicted instanceof Int32Array ? predicted : JSON.stringify(predicted));
  }
  return hash.digest('hex');
}
