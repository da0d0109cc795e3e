import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Discovery, discoverRuns, type TaskFiles, withoutIgnored } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths, type Source } from '@holdout/formats';
import { ZipFile } from 'yazl';

export interface Upload {
  /** The file name to send. It may hold folders, which can name the task or seed: keep them. */
  name: string;
  path: string;
}

/** Fixed, so that the same files always make the same zip. */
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
  await mkdir(directory, { recursive: true });

  const uploads: Upload[] = [];
  for (const [i, { name, members }] of withoutIgnored(bundles, discovery).entries()) {
    if ((await stat(paths[i])).isDirectory()) {
      const path = join(directory, `upload-${i + 1}.zip`);
      await writeZip(path, members);
      uploads.push({ name: `${name}.zip`, path });
    } else {
      uploads.push({ name, path: paths[i] });
    }
  }
  return { uploads, discovery };
}

async function writeZip(path: string, members: Source[]): Promise<void> {
  const zip = new ZipFile();
  for (const member of members) zip.addBuffer(await member.read(), member.name, MEMBER_OPTIONS);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
}
