import {
  checkSubmission,
  type Manifest,
  type Outcome,
  type ReadingOptions,
  type TrackDefinition,
} from '@holdout/benchmark';
import { dataOf } from '@holdout/client';
import { DEFAULT_LIMITS, openPaths, type Bundle } from '@holdout/formats';
import { judgeEachTrack } from '../../local/each-track.js';
import { rejection } from '../../local/rejection.js';
import { connect } from '../../remote/connect.js';
import { findPhase } from '../../remote/find-phase.js';
import { choose, type BoardOptions } from '../../terminal/choose.js';
import { report } from '../../terminal/output.js';
import { renderSubmission } from '../../terminal/submission.js';
import { reportTracks } from '../../terminal/tracks.js';

type Checked = ReturnType<typeof rejection>;
type Verdict = Checked & Record<'benchmark' | 'phase' | 'track', string>;

export async function run(
  slug: string,
  paths: string[],
  options: BoardOptions & ReadingOptions,
): Promise<void> {
  const api = connect();
  const { phase } = await findPhase(api, slug, options);
  const params = { path: { slug }, query: { phase: phase.name } };
  const reply = await dataOf(api.GET('/api/v1/benchmarks/{slug}/manifest', { params }));
  // The OpenAPI type lists only the manifest's stable keys, but the server sends all of them.
  const manifest = reply as unknown as Manifest;
  const check = (track: TrackDefinition, bundles: Bundle[]): Promise<Outcome> =>
    checkSubmission(manifest, track, bundles, DEFAULT_LIMITS, { column: options.column });
  const verdictOf = (
    track: TrackDefinition,
    { status, problems, warnings, files, ignored }: Checked,
  ): Verdict => ({
    ...{ benchmark: slug, phase: phase.name, track: track.name },
    ...{ status, problems, warnings, files, ignored, result: null },
  });

  if (options.allTracks) {
    const verdicts = await judgeEachTrack(paths, manifest.tasks, phase.tracks, async (track, own) =>
      verdictOf(track, await check(track, own)),
    );
    return reportTracks(options, verdicts);
  }
  const track = choose('track', phase.tracks, options);
  const checked = await openPaths(paths, DEFAULT_LIMITS).then(
    (bundles) => check(track, bundles),
    rejection,
  );
  report(options, verdictOf(track, checked), renderSubmission);
  if (checked.status !== 'valid') process.exitCode = 1;
}
