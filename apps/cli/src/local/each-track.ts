import {
  filesOfTrack,
  findTracks,
  noTracks,
  type FoundTracks,
  type TaskFiles,
  type TrackDefinition,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths, type Bundle } from '@holdout/formats';
import { CliError } from '../terminal/output.js';
import type { TrackVerdicts } from '../terminal/tracks.js';

/** The tracks that the files are for, of which there must be one. */
export function requireTracks(
  bundles: Bundle[],
  tasks: TaskFiles[],
  tracks: TrackDefinition[],
): FoundTracks {
  const found = findTracks(bundles, tasks, tracks);
  if (found.tracks.length > 0) return found;
  const { code, message } = noTracks(tasks, found.ignored);
  throw new CliError(code, message);
}

/** Shares the files among the tracks as a server would, and gives each track's to `judge`. */
export async function judgeEachTrack<Verdict>(
  paths: string[],
  tasks: TaskFiles[],
  known: TrackDefinition[],
  judge: (track: TrackDefinition, bundles: Bundle[]) => Promise<Verdict>,
): Promise<TrackVerdicts<Verdict>> {
  const bundles = await openPaths(paths, DEFAULT_LIMITS);
  const { tracks, ignored } = requireTracks(bundles, tasks, known);
  const submissions: Verdict[] = [];
  for (const track of tracks)
    submissions.push(await judge(track, filesOfTrack(bundles, tasks, track)));
  return { submissions, refused: [], ignored };
}
