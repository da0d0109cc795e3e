import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import {
  eventually,
  freePort,
  startHoldout,
  temporaryFolder,
  type Child,
  type Env,
} from '../support/processes.js';
import { postgresServer, startRedis } from '../support/services.js';
import { ADMIN_TOKEN, Site } from '../support/site.js';

export const NAMES = ['api-0', 'api-1', 'worker-0', 'worker-1'] as const;
export type Name = (typeof NAMES)[number];

/** Like `eventually`, but polls less often, since each check opens a connection. */
export const soon = <T>(look: () => Promise<T>, seconds = 60) =>
  eventually(async () => (await look()) || sleep(200), seconds) as Promise<NonNullable<T>>;

export function childrenOf({ process }: Child) {
  const { stdout } = spawnSync('pgrep', ['-P', String(process.pid)], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean).map(Number);
}

/** Sends a signal to each process, and ignores those that have already ended. */
export function signal(pids: number[], name: NodeJS.Signals) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

/** Two APIs and two workers on their own PostgreSQL and Redis, whatever the tests' stack is. */
export class Cluster {
  readonly processes = {} as Record<Name, Child>;
  readonly everStarted: Child[] = [];
  /** The processes that were ended on purpose. */
  readonly ended = new Set<Child>();

  private constructor(
    readonly postgres: Awaited<ReturnType<typeof postgresServer>>,
    public redis: Awaited<ReturnType<typeof startRedis>>,
    readonly env: Env,
    readonly apis: Site[],
  ) {}

  /** Starts PostgreSQL, with an empty database, and Redis. `start` then starts Holdout. */
  static async create(settings: Env = {}) {
    const postgres = await postgresServer({ durable: true });
    const redis = await startRedis();
    const env = {
      HOLDOUT_DATA: temporaryFolder(),
      HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
      HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
      REDIS_URL: redis.url,
      ...settings,
    };
    const ports = [await freePort(), await freePort()];
    const apis = ports.map((port) => new Site(env, `http://127.0.0.1:${port}`));
    return new Cluster(postgres, redis, env, apis);
  }

  launch(name: Name) {
    const [verb, number] = name.split('-');
    const child = startHoldout([verb], {
      ...this.env,
      PORT: new URL(this.apis[Number(number)].url).port,
      DATABASE_URL: `${this.postgres.url}?application_name=${name}`,
    });
    this.everStarted.push(child);
    return (this.processes[name] = child);
  }

  async start(...names: Name[]) {
    await Promise.all(names.map((name) => this.launch(name).prints(/listening at|is ready/)));
  }

  /** Returns the exit code. */
  stop(name: Name, how: NodeJS.Signals) {
    this.ended.add(this.processes[name]);
    return this.processes[name].stop(how);
  }

  async sql(text: string, values: unknown[] = []) {
    const client = await this.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  }

  /** Holds every job that stores scores in the middle of its transaction, until it is let go. */
  async holdJobs() {
    const client = await this.connect();
    await client.query('BEGIN; LOCK TABLE replicates IN EXCLUSIVE MODE');
    const waiting = `SELECT application_name AS name FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE NOT granted AND relation = 'replicates'::regclass`;
    const heldIn = async () => (await this.sql(waiting)).map(({ name }) => name);
    return {
      heldIn,
      until: (...names: Name[]) =>
        eventually(async () => {
          const held = await heldIn();
          return names.every((name) => held.includes(name));
        }),
      letGo: () => client.end(),
    };
  }

  /** Keeps everyone from reading these tables, until the function that it returns is called. */
  async lock(tables: string[]) {
    const client = await this.connect();
    await client.query(`BEGIN; LOCK TABLE ${tables.join()}`);
    return () => client.end();
  }

  /** The ids of the evaluations that match. */
  async evaluations(where: string, values: unknown[] = []): Promise<string[]> {
    const rows = await this.sql(`SELECT id FROM evaluations WHERE ${where}`, values);
    return rows.map(({ id }) => id);
  }

  private async connect() {
    const client = new pg.Client(this.postgres.url).on('error', () => {});
    await client.connect();
    return client;
  }
}
