import { checkSubmission, type Manifest } from '@holdout/benchmark';
import { dataOf } from '@holdout/client';
import { DEFAULT_LIMITS, openPaths } from '@holdout/formats';
import type { BoardOptions } from '../choose.js';
import { report } from '../output.js';
import { rejection } from '../rejection.js';
import { connect } from '../remote/connect.js';
import { findTrack } from '../remote/find-track.js';
import { renderSubmission } from '../render/submission.js';

export async function run(slug: string, paths: string[], options: BoardOptions): Promise<void> {
  const api = connect();
  const path = { slug };
  const { phase, track } = await findTrack(api, slug, options);
  const params = { path, query: { phase: phase.name } };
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
  report(
    options,
    { benchmark: slug, phase: phase.name, track: track.name, ...outcome },
    renderSubmission,
  );
  if (outcome.status !== 'valid') process.exitCode = 1;
}
