import {
  evaluatePartial,
  evaluateSubmission,
  importTestSet,
  precisionOf,
  summariseTasks,
  tasksOfTrack,
  type PartialOutcome,
  type PartialResult,
  type ReadingOptions,
  type Result,
} from '@holdout/benchmark';
import {
  DEFAULT_LIMITS,
  InputError,
  openPaths,
  type Bundle,
  type Paper,
  type Problem,
} from '@holdout/formats';
import { choose, type BoardOptions } from '../terminal/choose.js';
import { progress } from '../terminal/output.js';
import { renderAsides } from '../terminal/submission.js';
import { readLocalBenchmark } from './benchmark.js';
import { localRunner, printLogs } from './programs.js';
import { rejection } from './rejection.js';

export interface SystemOptions extends BoardOptions, ReadingOptions {
  basis?: Result['basis'];
  sandbox?: boolean;
}

type Scored<Of> = Pick<PartialOutcome, 'files' | 'ignored' | 'resampled'> & { result: Of };

/** Warnings go to standard error under `name`. Files that are rejected are an `InputError`. */
export type SystemScorer<Of> = (name: string, paths: string[]) => Promise<Scored<Of>>;

interface LocalSystems {
  testSet: Omit<Paper, 'systems'>;
  score: SystemScorer<Result>;
  /** Takes the tasks and seeds that exist. */
  scoreSoFar: SystemScorer<PartialResult>;
}

/** Reads a benchmark's labels once, to score several systems that are to be read against each other. */
export async function localSystems(
  directory: string,
  options: SystemOptions,
): Promise<LocalSystems> {
  const { basis = 'all', column, sandbox = true } = options;
  const { definition, open } = await readLocalBenchmark(directory);
  const phase = choose('phase', definition.phases, options);
  const track = choose('track', definition.tracks, options);
  const { testSet: gold, warnings } = await importTestSet(phase, open, DEFAULT_LIMITS);
  renderAsides({ warnings }).forEach((line) => progress(line));
  const reading = { column, runner: localRunner(phase, sandbox) };
  const tasks = tasksOfTrack(summariseTasks(gold.manifest), track);
  return {
    testSet: {
      title: definition.title,
      phase: phase.name,
      track: track.name,
      basis,
      seeds: gold.manifest.seeds,
      tasks,
      precision: precisionOf(tasks),
    },
    score: reporting((bundles) =>
      evaluateSubmission(gold, track, bundles, DEFAULT_LIMITS, {
        ...reading,
        offline: true,
        bases: [basis],
      }),
    ),
    scoreSoFar: reporting((bundles) =>
      evaluatePartial(gold, track, bundles, DEFAULT_LIMITS, { ...reading, basis }),
    ),
  };
}

function reporting<Of>(
  evaluate: (bundles: Bundle[]) => Promise<Omit<PartialOutcome, 'result'> & { result: Of | null }>,
): SystemScorer<Of> {
  return async (name, paths) => {
    const within = (problems: Problem[]): InputError =>
      new InputError(problems.map((one) => ({ ...one, message: `${one.message} (In ${name})` })));
    const bundles = await openPaths(paths, DEFAULT_LIMITS).catch((error: unknown) => {
      throw within(rejection(error).problems);
    });
    const { problems, warnings, findings, files, ignored, resampled, result, programLogs } =
      await evaluate(bundles);
    printLogs(programLogs.filter(({ error }) => error !== undefined));
    if (!result) throw within(problems);
    for (const line of renderAsides({ files, warnings: [...warnings, ...findings] }))
      progress(`${name}: ${line}`);
    return { files, ignored, resampled, result };
  };
}
