import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { repositoryRoot } from '@holdout/testing';
import { buildSync } from 'esbuild';

export const MB = 2 ** 20;
const LIMITS = {
  seconds: 60,
  memoryBytes: 100 * MB,
  processes: 20,
  diskBytes: 4 * MB,
  outputBytes: MB,
};

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'holdout-sandbox-test-')));
chmodSync(scratch, 0o755);
afterAll(() => void execFileSync('rm', ['-rf', scratch]));

/** A new folder. Every user may write to it, so that only the sandbox keeps a program out. */
export function newFolder(mode = 0o777) {
  const folder = mkdtempSync(join(scratch, 'folder-'));
  chmodSync(folder, mode);
  return folder;
}

const worker = join(scratch, 'worker.cjs');
buildSync({
  absWorkingDir: repositoryRoot,
  entryPoints: ['libs/sandbox/test/worker.ts'],
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  platform: 'node',
  outfile: worker,
});

export const isRoot = process.getuid!() === 0;
export const ORDINARY_UID = isRoot ? 61234 : undefined;
/** Only root can try both. */
export const USERS = [
  ...(isRoot ? [{ user: 'root', uid: undefined }] : []),
  { user: 'an ordinary user', uid: ORDINARY_UID },
];

export function start(command: string, options: any = {}) {
  const { limits, environments = {}, folder = newFolder(), hidden, spawning, ...run } = options;
  const settings = { environments, folder, hidden, limits: { ...LIMITS, ...limits } };
  const request = {
    runner: 'sandboxed',
    files: {},
    outputs: ['scores.txt'],
    ...run,
    command,
    settings,
  };
  const child = spawn(process.execPath, [worker, JSON.stringify(request)], {
    cwd: scratch,
    stdio: ['ignore', 'pipe', 'inherit'],
    ...spawning,
  });
  return { child, printed: text(child.stdout) };
}

export const run = async (command: string, options: any = {}) =>
  JSON.parse(await start(command, options).printed);

/** A `sleep` of about two minutes that can be told from any other, and a count of those that run. */
export function sleeper() {
  const seconds = `120.${randomInt(1e9)}`;
  const isOne = (id: string) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8') === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { command: `sleep ${seconds}`, count: () => readdirSync('/proc').filter(isOne).length };
}

export async function until(condition: () => boolean) {
  for (const deadline = Date.now() + 30_000; !condition(); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`Still false: ${String(condition)}`);
  }
}
