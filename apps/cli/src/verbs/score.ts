import { evaluateSubmission, importTestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openPaths } from '@holdout/formats';
import { choose, type BoardOptions } from '../choose.js';
import { readLocalBenchmark } from '../local-benchmark.js';
import { report } from '../output.js';
import { renderSubmission } from '../render/submission.js';
import { rejection } from './rejection.js';

export async function run(
  paths: string[],
  options: BoardOptions & { benchmark: string },
): Promise<void> {
  const { definition, locate } = await readLocalBenchmark(options.benchmark);
  const phase = choose('phase', definition.phases, options);
  const track = choose('track', definition.tracks, options);
  const gold = await importTestSet(phase, (path) => fileSource(locate(path), path), DEFAULT_LIMITS);
  const outcome = await openPaths(paths, DEFAULT_LIMITS).then(
    (bundles) => evaluateSubmission(gold.testSet, track, bundles, DEFAULT_LIMITS),
    rejection,
  );
  const submission = {
    name: paths.join(' '),
    benchmark: definition.slug,
    phase: phase.name,
    track: track.name,
    ...outcome,
    warnings: [...gold.warnings, ...outcome.warnings],
    result: outcome.result && { version: 1, ...outcome.result },
  };
  report(options, submission, renderSubmission);
  if (outcome.status !== 'scored') process.exitCode = 1;
}
