import { type Bundle, type Limits, printable, type Problem, quoteSome } from '@holdout/formats';
import type { TrackDefinition } from '../definition/definition.js';
import { discoverRuns, type RunSources } from '../discovery/index.js';
import { groupBy } from '../group-by.js';
import { typeOf } from '../task-types/registry.js';
import type { CheckedPredictions } from '../task-types/task-type.js';
import { type Manifest, tasksOfTrack } from '../test-set/manifest.js';
import { readingAhead } from './read-ahead.js';
import { readRun } from './read-run.js';

export interface SubmittedFile {
  file: string;
  task: string;
  seed: string;
}

/** One file that was read without a problem. Only its task's type looks inside `predictions`. */
export interface Run extends SubmittedFile {
  predictions: unknown;
  fingerprint: string;
}

export interface Validation {
  problems: Problem[];
  warnings: Problem[];
  /** Which file was taken for which task and seed. */
  files: SubmittedFile[];
  ignored: string[];
  /** By task, then seed. */
  runs: Run[];
}

/** Checks a submission against the public manifest. Bad input comes back as `problems`. */
export async function validateSubmission(
  manifest: Manifest,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
): Promise<Validation> {
  const tasks = tasksOfTrack(manifest.tasks, track);
  const others = manifest.tasks.filter((task) => !tasks.includes(task));
  const found = discoverRuns(bundles, tasks, manifest.seeds, limits, others);
  const problems = [...found.problems];
  const warnings: Problem[] = [];
  const files: SubmittedFile[] = [];
  const ignored = [...found.ignored];
  const runs: Run[] = [];

  const inOrder = readingAhead(
    tasks.flatMap(({ name }) => found.files.filter((file) => file.task === name)),
  );
  // One file at a time, so that only one is held as text.
  for (const task of tasks) {
    const read = ({ source, companions }: RunSources): Promise<CheckedPredictions<unknown>> =>
      typeOf(task).readPredictions(task, source, manifest, limits, companions);
    for (const run of inOrder.filter((file) => file.task === task.name)) {
      const { used, unused, checked, ...notes } = await readRun(run, read);
      const own = used.map((file) => ({
        file: printable(file),
        task: task.name,
        seed: printable(run.seed),
      }));
      files.push(...own);
      ignored.push(...unused);
      problems.push(...notes.problems);
      warnings.push(...notes.warnings);
      if (!checked) continue;
      runs.push({ ...own[0], predictions: checked.predictions, fingerprint: checked.fingerprint });
    }
  }
  if (problems.length === 0) warnings.push(...warnOfIdenticalSeeds(runs));

  return {
    problems: problems.map(withPrintableFile),
    warnings: warnings.map(withPrintableFile),
    files,
    ignored: ignored.map(printable),
    runs,
  };
}

const withPrintableFile = (problem: Problem): Problem =>
  problem.file === undefined ? problem : { ...problem, file: printable(problem.file) };

/** Seeds that agree in every task, and then tasks in which all seeds agree. */
function warnOfIdenticalSeeds(runs: Run[]): Problem[] {
  const bySeed = groupBy(runs, ({ seed }) => seed);
  const copies = groupBy(bySeed, (own) => own.map(({ fingerprint }) => fingerprint).join());
  const advice = 'Check that each run had its own seed, and that no file was copied.';
  const messages = copies
    .filter((same) => same.length > 1)
    .map((same) => quoteSome(same.map(([{ seed }]) => seed)))
    .map(
      (seeds) => `The seeds ${seeds} have identical predictions, so they are one run. ${advice}`,
    );

  const constant = groupBy(runs, ({ task }) => task)
    .filter((own) => own.every(({ fingerprint }) => fingerprint === own[0].fingerprint))
    .map(([{ task }]) => task);
  if (copies.length > 1 && constant.length > 0) {
    messages.push(`All seeds have identical predictions for ${quoteSome(constant, 12)}. ${advice}`);
  }
  return messages.map((message) => ({ code: 'identical-seeds', message }));
}
