import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  type Discovery,
  discoverRuns,
  type TaskFiles,
  type TrackDefinition,
  unreadByTracks,
  withoutIgnored,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths, type Bundle, type Source } from '@holdout/formats';
import { ZipFile } from 'yazl';
import { requireTracks } from './each-track.js';

export interface Upload {
  /** The file name to send. It may hold folders, which can name the task or seed: keep them. */
  name: string;
  path: string;
}

/** The timestamp is fixed, so that the same files always make the same zip. */
const MEMBER_OPTIONS = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

/**
 * What to upload, one file for each path. A file or archive goes as it is. A folder becomes a zip in
 * `directory`, without the files that discovery ignores, so the server finds the same runs.
 */
export async function packSubmission(
  paths: string[],
  tasks: TaskFiles[],
  seeds: number,
  directory: string,
  otherTasks: TaskFiles[] = [],
): Promise<{ uploads: Upload[]; discovery: Discovery }> {
  const bundles = await openPaths(paths, DEFAULT_LIMITS);
  const discovery = discoverRuns(bundles, tasks, seeds, DEFAULT_LIMITS, otherTasks);
  return { uploads: await pack(paths, withoutIgnored(bundles, discovery), directory), discovery };
}

/** As `packSubmission`, for all tracks. It also returns the names of the files that no track reads. */
export async function packForTracks(
  paths: string[],
  phase: { tasks: TaskFiles[]; tracks: TrackDefinition[]; seeds: number },
  directory: string,
): Promise<{ uploads: Upload[]; ignored: string[] }> {
  const bundles = await openPaths(paths, DEFAULT_LIMITS);
  const { tracks } = requireTracks(bundles, phase.tasks, phase.tracks);
  const ignored = unreadByTracks(bundles, phase, tracks, DEFAULT_LIMITS);
  return { uploads: await pack(paths, withoutIgnored(bundles, { ignored }), directory), ignored };
}

async function pack(paths: string[], bundles: Bundle[], directory: string): Promise<Upload[]> {
  await mkdir(directory, { recursive: true });
  const uploads: Upload[] = [];
  for (const [i, { name, members }] of bundles.entries()) {
    if ((await stat(paths[i])).isDirectory()) {
      const path = join(directory, `upload-${i + 1}.zip`);
      await writeZip(path, members);
      uploads.push({ name: `${name}.zip`, path });
    } else {
      uploads.push({ name, path: paths[i] });
    }
  }
  return uploads;
}

async function writeZip(path: string, members: Source[]): Promise<void> {
  const zip = new ZipFile();
  for (const member of members) zip.addBuffer(await member.read(), member.name, MEMBER_OPTIONS);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
}
