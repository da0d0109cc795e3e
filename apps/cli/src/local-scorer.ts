import { basename, resolve } from 'node:path';
import { evaluateSubmission, importTestSet, type Outcome, type Result } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openPaths } from '@holdout/formats';
import { choose, type BoardOptions } from './choose.js';
import { readLocalBenchmark } from './local-benchmark.js';
import { rejection } from './rejection.js';

export interface LocalSubmission extends Omit<Outcome, 'findings' | 'scores' | 'fingerprints'> {
  name: string;
  benchmark: string;
  phase: string;
  track: string;
}

/** Reads a benchmark's labels on this machine, and returns a function that scores against them. */
export async function localScorer(
  directory: string,
  options: BoardOptions & { basis?: Result['basis'] },
): Promise<(paths: string[]) => Promise<LocalSubmission>> {
  const { definition, locate } = await readLocalBenchmark(directory);
  const phase = choose('phase', definition.phases, options);
  const track = choose('track', definition.tracks, options);
  const gold = await importTestSet(phase, (path) => fileSource(locate(path), path), DEFAULT_LIMITS);
  return async (paths) => {
    const { status, problems, warnings, findings, files, ignored, result, spreads } =
      await openPaths(paths, DEFAULT_LIMITS).then(
        (bundles) =>
          evaluateSubmission(gold.testSet, track, bundles, DEFAULT_LIMITS, {
            offline: true,
            bases: [options.basis ?? 'all'],
          }),
        (error) => ({ ...rejection(error), findings: [], spreads: [] }),
      );
    return {
      name: basename(resolve(paths[0])),
      benchmark: definition.slug,
      phase: phase.name,
      track: track.name,
      ...{ status, problems, files, ignored, result, spreads },
      warnings: [...gold.warnings, ...warnings, ...findings],
    };
  };
}
