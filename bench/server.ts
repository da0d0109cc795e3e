import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, cleanUp, temporaryFolder, type Env } from '../e2e/support/children.js';
import { postgresServer, startRedis } from '../e2e/support/databases.js';
import { CLI } from './speed/measure.js';

/** A site on loopback. On the embedded database, `api` and `worker` are one process. */
export interface Server {
  url: string;
  /** The admin's. */
  token: string;
  databaseUrl: string | undefined;
  api: number;
  worker: number;
  /** Runs the command as the admin. */
  holdout: (...args: string[]) => void;
}

/** `apart` is durable PostgreSQL and Redis, with API and worker as separate processes. */
export async function withServer<Result>(
  stack: 'embedded' | 'apart',
  use: (server: Server) => Promise<Result>,
  settings: Env = {},
): Promise<Result> {
  try {
    const token = settings.HOLDOUT_ADMIN_TOKEN ?? randomBytes(16).toString('hex');
    const env: Env = {
      PORT: '0',
      HOLDOUT_DATA: temporaryFolder(),
      HOLDOUT_ADMIN_TOKEN: token,
      HOLDOUT_RATE_LIMIT: 'off',
      ...settings,
    };
    if (stack === 'apart') {
      env.DATABASE_URL = (await postgresServer({ durable: true })).url;
      env.REDIS_URL = (await startRedis()).url;
      env.HOLDOUT_SECRET = randomBytes(32).toString('hex');
    }
    const api = await start(stack === 'apart' ? 'api' : 'serve', env);
    const worker = stack === 'apart' ? await start('worker', env) : api;
    const [url] = await api.prints(/http:\S+/).then((match) => match ?? []);
    return await use({
      url,
      token,
      databaseUrl: env.DATABASE_URL,
      api: Number(api.process.pid),
      worker: Number(worker.process.pid),
      holdout(...args) {
        const client = { HOLDOUT_URL: url, HOLDOUT_TOKEN: token };
        execFileSync(process.execPath, [CLI, ...args], {
          env: client,
          stdio: 'pipe',
          encoding: 'utf8',
        });
      },
    });
  } finally {
    await cleanUp();
  }
}

/** Its log goes to a file, since reading it would take time from the process that measures. */
async function start(verb: string, env: Env): Promise<Child> {
  const log = join(temporaryFolder(), 'log');
  const command = ['-c', 'exec "$@" 2>"$0"', log, process.execPath, CLI, verb];
  const child = new Child('/bin/sh', command, { env });
  await child.prints(/listening at|is ready/).catch((cause: unknown) => {
    throw new Error(`holdout ${verb} did not start:\n${readFileSync(log, 'utf8')}`, { cause });
  });
  return child;
}

// The rest reads Linux's /proc.

export const scorersOf = (worker: number): number[] =>
  readFileSync(`/proc/${worker}/task/${worker}/children`, 'utf8')
    .split(' ')
    .filter(Boolean)
    .map(Number);

/** A process's resident memory, now or at its peak. */
export function residentBytes(pid: number, when: 'now' | 'peak'): number {
  const line = when === 'now' ? /VmRSS:\s+(\d+)/ : /VmHWM:\s+(\d+)/;
  return Number(line.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024;
}

/** Sets the peak back to the present size. */
export const resetPeak = (pid: number): void => writeFileSync(`/proc/${pid}/clear_refs`, '5');

/** The processor time that a process has used, or 0 if it has ended. Linux counts it in hundredths. */
export function cpuSecondsUsed(pid: number): number {
  if (!existsSync(`/proc/${pid}`)) return 0;
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '');
  const [user, system] = afterName.split(' ').slice(11, 13).map(Number);
  return (user + system) / 100;
}
