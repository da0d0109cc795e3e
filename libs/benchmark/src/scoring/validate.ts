import { type Bundle, type Limits, printable, type Problem, quoteSome } from '@holdout/formats';
import {
  type CheckedRun,
  groupBy,
  type Manifest,
  type ReadingOptions,
  type Run,
  type RunName,
  tasksOfTrack,
  type TrackDefinition,
} from '../model/index.js';
import { notingEncodings } from '../readers/encoding.js';
import { checkChoice, chosenFor } from './chosen-columns.js';
import { discoverRuns } from './discovery/discover-runs.js';
import type { RunSources } from './discovery/discovery.js';
import { boundedRun, boundsOf } from './file-bounds.js';
import { readingAhead } from './read-ahead.js';
import { readRun } from './read-run.js';
import { readFileOrLog, refuseUnreadLogs } from './logs.js';

export interface Validation {
  problems: Problem[];
  warnings: Problem[];
  /** Warnings that the gold may disprove, for a dry run. */
  doubts: Problem[];
  /** Which file was taken for which task and seed. */
  files: RunName[];
  ignored: string[];
  /** The files that were read without a problem, by task and then by seed. */
  runs: Run[];
}

/** Checks a submission against the public manifest. Bad input comes back as `problems`. */
export async function validateSubmission(
  manifest: Manifest,
  track: TrackDefinition,
  bundles: Bundle[],
  limits: Limits,
  { column: choice, partial }: ReadingOptions & { partial?: boolean } = {},
): Promise<Validation> {
  const tasks = tasksOfTrack(manifest.tasks, track);
  const others = manifest.tasks.filter((task) => !tasks.includes(task));
  const found = discoverRuns(bundles, tasks, manifest.seeds, limits, others, partial);
  const logs = refuseUnreadLogs(bundles, tasks, found).map(withPrintableFile);
  if (logs.length > 0)
    return { problems: logs, warnings: [], doubts: [], files: [], ignored: [], runs: [] };
  const problems = [...found.problems];
  const warnings: Problem[] = [];
  const doubts: Problem[] = [];
  const files: RunName[] = [];
  const ignored = [...found.ignored];
  const runs: Run[] = [];

  const inOrder = readingAhead(
    tasks.flatMap((task) =>
      found.files
        .filter((run) => run.task === task.name)
        .map((run) => boundedRun(run, task, limits)),
    ),
  );
  // Read one file at a time, so that only one is in memory as text.
  for (const task of tasks) {
    const column = chosenFor(task, tasks, choice);
    const ownLimits = { ...limits, file: boundsOf(task, limits) };
    const read = ({ source, companions, paths }: RunSources): Promise<CheckedRun<unknown>> =>
      notingEncodings(task, [source], ([source]) =>
        readFileOrLog({ task, source, companions, paths, column, manifest, limits: ownLimits }),
      );
    for (const run of inOrder.filter((file) => file.task === task.name)) {
      const { used, unused, checked, ...notes } = await readRun(run, read);
      const own = used.map((file, at) => ({
        file: printable(file),
        task: task.name,
        seed: printable(run.seed),
        ...(at === 0 && checked?.column !== undefined && { column: checked.column }),
      }));
      files.push(...own);
      ignored.push(...unused);
      problems.push(...notes.problems);
      warnings.push(...notes.warnings);
      if (!checked) continue;
      doubts.push(...(checked.doubts ?? []));
      runs.push({ ...own[0], predictions: checked.predictions, fingerprint: checked.fingerprint });
    }
  }
  if (problems.length === 0) problems.push(...checkChoice(choice, tasks, manifest.tasks, files));
  if (problems.length === 0) warnings.push(...warnOfIdenticalSeeds(runs));

  return {
    problems: distinct(problems).map(withPrintableFile),
    warnings: distinct(warnings).map(withPrintableFile),
    doubts: distinct(doubts).map(withPrintableFile),
    files,
    ignored: ignored.map(printable),
    runs,
  };
}

/** Tasks that share a file find the same faults in it. */
const distinct = (problems: Problem[]): Problem[] =>
  groupBy(problems, (problem) => JSON.stringify(problem)).map(([first]) => first);

const withPrintableFile = (problem: Problem): Problem =>
  problem.file === undefined ? problem : { ...problem, file: printable(problem.file) };

/** Warns of seeds that agree in every task, and of tasks in which all seeds agree. */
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
