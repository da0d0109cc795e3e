import { basename, resolve } from 'node:path';
import {
  evaluateSubmission,
  importTestSet,
  type Outcome,
  type PhaseDefinition,
  type ProgramLog,
  type ReadingOptions,
  type Result,
  type TrackDefinition,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths, type Bundle } from '@holdout/formats';
import { choose, type BoardOptions } from '../terminal/choose.js';
import type { TrackVerdicts } from '../terminal/tracks.js';
import { readLocalBenchmark } from './benchmark.js';
import { judgeEachTrack } from './each-track.js';
import { localRunner, printLogs } from './programs.js';
import { rejection } from './rejection.js';

export interface LocalSubmission extends Omit<
  Outcome,
  'findings' | 'scores' | 'fingerprints' | 'programLogs'
> {
  name: string;
  benchmark: string;
  phase: string;
  track: string;
  /** Absent if no program ran. */
  programLogs?: ProgramLog[];
}

interface Options extends BoardOptions, ReadingOptions {
  basis?: Result['basis'];
  sandbox?: boolean;
  details?: boolean;
}

type Scorer = (paths: string[]) => Promise<LocalSubmission>;

/** Reads a benchmark's labels on this machine, and returns a function that scores against them. */
export async function localScorer(directory: string, options: Options): Promise<Scorer> {
  const benchmark = await readLocalBenchmark(directory);
  const phase = choose('phase', benchmark.definition.phases, options);
  const track = choose('track', benchmark.definition.tracks, options);
  const score = await scorerOfPhase(benchmark, phase, options);
  return (paths) => score(paths, track, openPaths(paths, DEFAULT_LIMITS));
}

/** Scores each track whose tasks the files name. */
export async function scoreAllTracks(
  directory: string,
  paths: string[],
  options: Options,
): Promise<TrackVerdicts<LocalSubmission>> {
  const benchmark = await readLocalBenchmark(directory);
  const phase = choose('phase', benchmark.definition.phases, options);
  const score = await scorerOfPhase(benchmark, phase, options);
  return judgeEachTrack(paths, phase.tasks, benchmark.definition.tracks, (track, bundles) =>
    score(paths, track, Promise.resolve(bundles)),
  );
}

async function scorerOfPhase(
  { definition, open }: Awaited<ReturnType<typeof readLocalBenchmark>>,
  phase: PhaseDefinition,
  options: Options,
): Promise<
  (paths: string[], track: TrackDefinition, opening: Promise<Bundle[]>) => Promise<LocalSubmission>
> {
  const gold = await importTestSet(phase, open, DEFAULT_LIMITS);
  const runner = localRunner(phase, options.sandbox ?? true);
  return async (paths, track, opening) => {
    const { status, problems, warnings, findings, files, ignored, result, resampled, programLogs } =
      await opening.then(
        (bundles) =>
          evaluateSubmission(gold.testSet, track, bundles, DEFAULT_LIMITS, {
            offline: true,
            bases: [options.basis ?? 'all'],
            column: options.column,
            runner,
          }),
        (error) => ({ ...rejection(error), findings: [], resampled: [], programLogs: [] }),
      );
    printLogs(programLogs.filter(({ error }) => options.details || error !== undefined));
    return {
      name: basename(resolve(paths[0])),
      benchmark: definition.slug,
      phase: phase.name,
      track: track.name,
      ...{ status, problems, files, ignored, result, resampled },
      warnings: [...gold.warnings, ...warnings, ...findings],
      ...(programLogs.length > 0 && { programLogs }),
    };
  };
}
