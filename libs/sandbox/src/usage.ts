import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { WRITABLE } from './bubblewrap.js';
import { OWN_PROCESSES } from './first-process.js';
import type { Limit } from './run.js';
import type { SandboxLimits } from './settings.js';

/** An empty file takes no block, but it does take the kernel's memory. */
const BYTES_PER_FILE = 1024;

// `root` is the sandbox's root as we see it, /proc/PID/root. All that is read here is in memory.

export function diskUsed(root: string): number {
  return WRITABLE.map((path) => statfsSync(join(root, path))).reduce(
    (sum, { blocks, bfree, bsize, files, ffree }) =>
      sum + (blocks - bfree) * bsize + (files - ffree) * BYTES_PER_FILE,
    0,
  );
}

/** The limit that the sandbox is past, if any. */
export function limitPassed(
  root: string,
  limits: SandboxLimits,
  diskAtStart: number,
): Limit | undefined {
  if (diskUsed(root) - diskAtStart > limits.diskBytes) return 'disk';

  const statuses = processFolders(root).map(statusOf);
  if (sum(statuses.map((status) => field(status, 'Threads'))) > limits.processes + OWN_PROCESSES) {
    return 'processes';
  }

  if (sum(statuses.map(residentBytes)) <= limits.memoryBytes) return undefined;
  // Forked processes share pages. Counting each page once is slower, so it is done only now. A fork
  // or an exit during the count moves shares between processes, so a second count must agree.
  const isOver = (): boolean => sum(processFolders(root).map(shareOfMemory)) > limits.memoryBytes;
  return isOver() && isOver() ? 'memory' : undefined;
}

const processFolders = (root: string): string[] =>
  readdirSync(join(root, 'proc'))
    .filter((name) => /^\d+$/.test(name))
    .map((id) => join(root, 'proc', id));

const statusOf = (folder: string): string => readIfAlive(join(folder, 'status'));

const residentBytes = (status: string): number => bytes(status, 'RssAnon', 'RssShmem', 'VmSwap');

/** A process that hides its shares is counted whole. One that has just ended counts as nothing. */
const shareOfMemory = (folder: string): number =>
  bytes(readIfAlive(join(folder, 'smaps_rollup')), 'Pss_Anon', 'Pss_Shmem', 'SwapPss') ||
  residentBytes(statusOf(folder));

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const field = (text: string, name: string): number =>
  Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);

const bytes = (text: string, ...names: string[]): number =>
  1024 * sum(names.map((name) => field(text, name)));

function readIfAlive(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
