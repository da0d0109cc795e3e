import { basename, resolve } from 'node:path';
import { evaluateSubmission, importTestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openPaths, type TableFormat } from '@holdout/formats';
import { choose, type BoardOptions } from '../choose.js';
import { readLocalBenchmark } from '../local-benchmark.js';
import { progress, report } from '../output.js';
import { renderPaperRow } from '../render/paper-row.js';
import { renderProblems } from '../render/problems.js';
import { renderSubmission } from '../render/submission.js';
import { rejection } from './rejection.js';

interface Options extends BoardOptions {
  benchmark: string;
  name?: string;
  format?: TableFormat;
  details?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { definition, locate } = await readLocalBenchmark(options.benchmark);
  const phase = choose('phase', definition.phases, options);
  const track = choose('track', definition.tracks, options);
  const gold = await importTestSet(phase, (path) => fileSource(locate(path), path), DEFAULT_LIMITS);
  const outcome = await openPaths(paths, DEFAULT_LIMITS).then(
    (bundles) =>
      evaluateSubmission(gold.testSet, track, bundles, DEFAULT_LIMITS, { offline: true }),
    rejection,
  );
  const submission = {
    name: options.name ?? basename(resolve(paths[0])),
    benchmark: definition.slug,
    phase: phase.name,
    track: track.name,
    ...outcome,
    warnings: [...gold.warnings, ...outcome.warnings],
    result: outcome.result && { version: 1, ...outcome.result },
  };
  const { format, details } = options;
  if (format && submission.result) {
    renderProblems(submission).forEach((warning) => progress(warning));
    console.log(renderPaperRow(submission.name, submission.result, format));
  } else if (format) {
    progress(renderSubmission(submission));
  } else {
    report(options, submission, () => renderSubmission(submission, details));
  }
  if (outcome.status !== 'scored') process.exitCode = 1;
}
