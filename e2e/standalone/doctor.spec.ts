import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packTree } from '@holdout/formats';
import { itWithSandbox } from '@holdout/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { itWithServers } from '../support/needs-servers.js';
import { PETS_GOLD, petsDefinition, pushPets } from '../support/pets.js';
import {
  eventually,
  freePort,
  holdout,
  startHoldout,
  temporaryFolder,
  type Env,
} from '../support/processes.js';
import { startPostgres, startRedis } from '../support/services.js';
import { Site, stack } from '../support/site.js';

async function doctor(env: Env, ...flags: string[]) {
  const { code, json, stdout, stderr } = await holdout(['doctor', '--json', ...flags], env);
  expect(stdout + stderr).not.toContain('hunter2');
  const by = (key: string) =>
    Object.fromEntries(json.checks.map((check) => [check.name, check[key]]));
  return { code, statuses: by('status'), details: by('detail') };
}

it('creates nothing where there is no site, and says what to do', async () => {
  const HOLDOUT_DATA = join(temporaryFolder(), 'absent');
  const { code, stdout } = await holdout(['doctor'], { HOLDOUT_DATA });
  expect([code, existsSync(HOLDOUT_DATA)]).toEqual([1, false]);
  expect(stdout).toMatch(/failure +database +There is no site.*\n +Run `holdout serve`/);
});

it('keeps going after each failure, and shows no password', async () => {
  const nobody = `u:hunter2@127.0.0.1:${await freePort()}`;
  const { code, statuses, details } = await doctor({
    PORT: 'eighty',
    HOLDOUT_DATA: temporaryFolder(),
    HOLDOUT_SECRET: 'hunter2',
    DATABASE_URL: `postgres://${nobody}/d`,
    REDIS_URL: `redis://${nobody}`,
    HOLDOUT_SMTP_URL: `smtp://${nobody}`,
    HOLDOUT_MAIL_FROM: 'board@example.org',
    HOLDOUT_PUBLIC_URL: 'http://board.example.org',
  });
  expect(code).toBe(1);
  expect(statuses).toMatchObject({
    node: 'ok',
    configuration: 'failure',
    database: 'failure',
    redis: 'failure',
    mail: 'failure',
    secret: 'skipped',
    'public-url': 'warning',
  });
  expect(details).toMatchObject({
    configuration: expect.stringContaining('PORT'),
    redis: expect.stringContaining('ECONNREFUSED'),
  });
});

it('checks a site that runs, and finds what was then done to it', async () => {
  const site = await Site.create();
  await pushPets(site, 'pets');
  expect(await doctor(site.env)).toMatchObject({
    code: 0,
    statuses: { 'blob-store': 'ok', database: stack === 'embedded' ? 'skipped' : 'ok' },
  });
  await site.stop();
  expect((await doctor(site.env, '--deep')).statuses).toMatchObject({
    modes: 'ok',
    migrations: 'ok',
    secret: 'ok',
    blobs: 'ok',
    jobs: 'ok',
    outbox: 'ok',
    admin: 'ok',
  });
  // A site without programs needs no sandbox.
  expect(await doctor({ ...site.env, PATH: '' })).toMatchObject({
    code: 0,
    statuses: { sandbox: 'warning', programs: 'skipped' },
  });

  const folder = join(site.env.HOLDOUT_DATA!, 'blobs');
  const [lost, damaged] = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (path) => /[\da-f]{64}$/.test(path),
  );
  rmSync(join(folder, lost));
  writeFileSync(join(folder, damaged), readFileSync(join(folder, damaged)).subarray(0, -1));
  chmodSync(site.env.HOLDOUT_DATA!, 0o755);
  expect(await doctor(site.env, '--deep')).toMatchObject({
    code: 1,
    statuses: { blobs: 'failure', modes: 'warning' },
    details: {
      blobs: expect.stringContaining(
        `1 missing (${lost.slice(3)}), 1 damaged (${damaged.slice(3)})`,
      ),
    },
  });
  expect((await doctor({ ...site.env, HOLDOUT_SECRET: 'hunter2' })).statuses).toMatchObject({
    secret: 'failure',
    blobs: 'skipped',
    admin: 'ok',
  });
});

itWithSandbox(
  'tries the sandbox and each environment, and fails if a program in use cannot run',
  async () => {
    const site = await Site.create();
    const task = {
      name: 'pets',
      type: 'program',
      gold: 'pets.tsv',
      program: { path: 'scorer', command: 'sh score.sh' },
      metrics: [{ id: 'error', direction: 'lower' }],
    };
    const scorer = await packTree([{ path: 'score.sh', bytes: Buffer.from('true') }]);
    const files = { ...PETS_GOLD, scorer };
    expect(await site.push(petsDefinition('pets', { tasks: [task] }), files)).toMatchObject({
      status: 'imported',
    });
    if (stack === 'embedded') await site.stop();

    const venv = join(temporaryFolder(), 'venv');
    execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', venv]);
    const HOLDOUT_ENVIRONMENTS = `good=${venv},gone=${venv}-gone`;
    expect(await doctor({ ...site.env, HOLDOUT_ENVIRONMENTS })).toMatchObject({
      code: 0,
      statuses: {
        sandbox: 'ok',
        'environment:good': 'ok',
        'environment:gone': 'warning',
        programs: 'ok',
      },
    });

    await site.stop();
    expect(await doctor({ ...site.env, HOLDOUT_SANDBOX: 'off' })).toMatchObject({
      code: 1,
      statuses: { sandbox: 'skipped', programs: 'failure' },
      details: { programs: 'No worker can run the programs of pets (system python3).' },
    });
  },
);

itWithServers('checks PostgreSQL, Redis and the workers', async () => {
  const env = {
    HOLDOUT_DATA: temporaryFolder(),
    HOLDOUT_SECRET: 'hunter2'.repeat(4),
    DATABASE_URL: await startPostgres(),
    REDIS_URL: (await startRedis()).url,
  };
  const sql = async (text: string) => {
    const client = new pg.Client(env.DATABASE_URL);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  };
  // The tests' PostgreSQL runs without fsync.
  expect(await doctor(env)).toMatchObject({
    code: 0,
    statuses: { redis: 'ok', clock: 'ok', durability: 'warning', migrations: 'warning' },
  });
  expect(await sql(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);

  const worker = startHoldout(['worker'], env);
  await worker.prints(/is ready/);
  await eventually(async () => (await sql('SELECT FROM heartbeats')).length);
  expect((await doctor(env, '--worker')).code).toBe(0);
  await worker.stop('SIGKILL');
  await sql(`UPDATE heartbeats SET seen_at = now() - interval '1 minute'`);
  expect(await doctor(env, '--worker')).toMatchObject({ code: 1, statuses: { worker: 'failure' } });

  const redis = new Redis(env.REDIS_URL);
  await redis.config('SET', 'maxmemory-policy', 'allkeys-lru').finally(() => redis.disconnect());
  await sql(`
    WITH u AS (INSERT INTO users (name, email, status, email_confirmed)
               VALUES ('Tester', 'tester@example.org', 'active', true) RETURNING id)
    INSERT INTO imports (slug, user_id, definition, files, created_at)
    SELECT 'pets', id, '', '[]', now() - interval '1 hour' FROM u`);
  expect((await doctor(env)).statuses).toMatchObject({
    redis: 'failure',
    workers: 'failure',
    jobs: 'warning',
    admin: 'failure',
  });

  await sql(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'FromTheFuture')`);
  expect(await doctor(env)).toMatchObject({
    statuses: { migrations: 'failure' },
    details: { migrations: expect.stringContaining('FromTheFuture') },
  });
});
