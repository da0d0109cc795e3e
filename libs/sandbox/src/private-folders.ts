import { execFile } from 'node:child_process';
import { lstat, mkdir, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { SandboxSettings } from './settings.js';

// A folder's name says which process of which machine, or container, it belongs to.
const PREFIX = `holdout-run-${hostname().replace(/\W/g, '_')}-`;

export async function makePrivateFolder({ folder }: SandboxSettings): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return mkdtemp(join(await realpath(folder), `${PREFIX}${process.pid}-`));
}

export async function removePrivateFolder(path: string): Promise<void> {
  // Node cannot remove what a program has made unreadable, or deeper than the longest path.
  await rm(path, { recursive: true, force: true }).catch(() =>
    promisify(execFile)('/bin/sh', ['-c', 'chmod -R u+rwx "$0"; rm -rf "$0"', path]),
  );
}

/** Removes the private folders of processes that have died. */
export async function sweepSandbox({ folder }: SandboxSettings): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (!name.startsWith(PREFIX) || isAlive(parseInt(name.slice(PREFIX.length)))) continue;
    const stats = await lstat(join(folder, name)).catch(() => undefined);
    if (stats?.isDirectory() && stats.uid === process.getuid?.()) {
      await removePrivateFolder(join(folder, name));
    }
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
