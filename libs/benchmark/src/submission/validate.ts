import {
  type Bundle,
  InputError,
  type Limits,
  printable,
  type Problem,
  quoteSome,
} from '@holdout/formats';
import type { TrackDefinition } from '../definition/definition.js';
import { discoverRuns } from '../discovery/index.js';
import { groupBy } from '../group-by.js';
import { typeOf } from '../task-types/registry.js';
import { type Manifest, tasksOfTrack } from '../test-set/manifest.js';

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
  const runs: Run[] = [];

  // One file at a time, so that only one is held as text.
  for (const task of tasks) {
    for (const { source, seed } of found.files.filter((file) => file.task === task.name)) {
      const file = { file: printable(source.name), task: task.name, seed: printable(seed) };
      files.push(file);
      try {
        const read = await typeOf(task).readPredictions(task, source, manifest, limits, []);
        runs.push({ ...file, predictions: read.predictions, fingerprint: read.fingerprint });
        warnings.push(...read.warnings);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(...error.problems);
      }
    }
  }
  if (problems.length === 0) warnings.push(...warnOfIdenticalSeeds(runs));

  return {
    problems: problems.map(withPrintableFile),
    warnings: warnings.map(withPrintableFile),
    files,
    ignored: found.ignored.map(printable),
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
