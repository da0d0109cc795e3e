import { checkSubmission, type Manifest } from '@holdout/benchmark';
import { dataOf } from '@holdout/client';
import { DEFAULT_LIMITS, openPaths } from '@holdout/formats';
import { choose, type BoardOptions } from '../choose.js';
import { report } from '../output.js';
import { rejection } from '../rejection.js';
import { connect } from '../remote/connect.js';
import { renderSubmission } from '../render/submission.js';

export async function run(slug: string, paths: string[], options: BoardOptions): Promise<void> {
  const api = connect();
  const path = { slug };
  const benchmark = await dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path } }));
  const phase = choose('phase', benchmark.phases, options).name;
  const track = choose('track', benchmark.tracks, options);
  const params = { path, query: { phase } };
  const manifest = await dataOf(api.GET('/api/v1/benchmarks/{slug}/manifest', { params }));

  const { status, problems, warnings, files, ignored } = await openPaths(
    paths,
    DEFAULT_LIMITS,
  ).then(
    // The document describes only the keys that other programs may rely on.
    (bundles) => checkSubmission(manifest as unknown as Manifest, track, bundles, DEFAULT_LIMITS),
    rejection,
  );
  const outcome = { status, problems, warnings, files, ignored, result: null };
  report(options, { benchmark: slug, phase, track: track.name, ...outcome }, renderSubmission);
  if (outcome.status !== 'valid') process.exitCode = 1;
}
