import { execFileSync } from 'node:child_process';
import { connectionTo, createDataSource, isDatabaseOutage } from '@holdout/backend';
import { itWithServers as it } from '../support/needs-servers.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from '../support/pets.js';
import { eventually } from '../support/processes.js';
import { ADMIN_TOKEN, SHORT_TIMINGS } from '../support/site.js';
import { childrenOf, Cluster, NAMES, signal, soon } from './cluster.js';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await Cluster.create({ ...SHORT_TIMINGS, HOLDOUT_LOG_LEVEL: 'debug' });
  await cluster.start(...NAMES);
});

/** Sends this many at once, to each API in turn, and returns the statuses in order. */
const atOnce = async (count: number, send) =>
  (await Promise.all(Array.from({ length: count }, (_, n) => send(cluster.apis[n % 2]))))
    .map(({ status }) => status)
    .sort();

const drained = () =>
  soon(async () => (await cluster.evaluations(`status IN ('queued', 'running')`)).length === 0);

it('migrates once and makes one admin when four processes start on an empty database', async () => {
  const names = (await cluster.sql('SELECT name FROM migrations')).map(({ name }) => name);
  expect(names.length).toBeGreaterThan(0);
  expect(names).toEqual([...new Set(names)]);
  expect(await cluster.sql('SELECT email FROM users')).toEqual([{ email: 'admin@localhost' }]);
  expect(await cluster.sql('SELECT id FROM credentials')).toHaveLength(1);
});

it('holds a rate limit across APIs', async () => {
  const json = { email: 'nobody@example.org', password: 'not the password' };
  const statuses = await atOnce(14, (api) => api.call('auth/sign-in', { json }));
  expect(statuses).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
});

it('holds a quota across APIs', async () => {
  await pushPets(cluster.apis[0], 'quota', { quota: { total: 3 } });
  const token = await cluster.apis[1].user();
  const statuses = await atOnce(10, (api) => api.upload(token, 'quota', pets(5)));
  expect(statuses).toEqual([...Array(3).fill(202), ...Array(7).fill(429)]);
  await drained();
});

it('ends a wait on one API for what was sent to the other', async () => {
  await pushPets(cluster.apis[0], 'pets');
  const hold = await cluster.holdJobs();
  const { id } = (await cluster.apis[0].upload(ADMIN_TOKEN, 'pets', pets(7))).body;
  const waiting = cluster.apis[1].final(id);
  await soon(async () => (await hold.heldIn()).length);
  await hold.letGo();
  expect((await waiting).result.score.median).toBe(70);
});

it('refuses a schema that is newer than the code', async () => {
  await cluster.stop('worker-1', 'SIGTERM');
  await cluster.sql(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later')`);
  const worker = cluster.launch('worker-1');
  const code = await worker.exit;
  await cluster.sql(`DELETE FROM migrations WHERE name = 'Later'`);
  expect([code, worker.stderr]).toEqual([1, expect.stringContaining('a newer Holdout')]);
});

it('hangs up on a frozen connection, and goes on with another', async () => {
  const connection = { ...connectionTo(cluster.postgres.url), max: 1, silenceMs: 1500 };
  const db = await createDataSource(connection).initialize();
  const [{ pid }] = await db.query('SELECT pg_backend_pid() AS pid');
  signal([pid], 'SIGSTOP');
  try {
    expect(await db.query('SELECT 1').catch(isDatabaseOutage)).toBe(true);
    expect(await db.query('SELECT nonsense').catch(isDatabaseOutage)).toBe(false);
  } finally {
    signal([pid], 'SIGCONT');
    await db.destroy();
  }
});

it('never runs two jobs with a record of faults in one worker', async () => {
  expect(await cluster.stop('worker-0', 'SIGTERM')).toBe(0);
  for (const right of [1, 2, 3]) await cluster.apis[0].upload(ADMIN_TOKEN, 'pets', pets(right));
  const [one, other, plain] = await cluster.evaluations(`status = 'queued' ORDER BY turn`);
  await cluster.sql('UPDATE evaluations SET faults = 2 WHERE id = ANY ($1)', [[one, other]]);
  const hold = await cluster.holdJobs();
  await cluster.start('worker-0');
  await soon(async () => (await hold.heldIn()).length === 2);
  const running = await cluster.evaluations(`status = 'running'`);
  await hold.letGo();
  expect(running).toEqual(expect.arrayContaining([plain]));
  await drained();
  expect(await cluster.evaluations(`status = 'scored' AND faults = 2`)).toHaveLength(2);
});

it('hands back a running audit at SIGTERM, and loses none that waits behind it', async () => {
  const [api] = cluster.apis;
  const worker = cluster.processes['worker-0'];
  const table = (text: string) => `text\tlabel\n${text} purrs\tcat\n${text} barks\tdog\n`;
  const tasks = [{ ...petsDefinition('').tasks[0], train: 'train.tsv' }];
  const files = { 'pets.tsv': table('this one'), 'train.tsv': table('another') };
  for (const slug of ['one', 'two']) await api.push(petsDefinition(slug, { tasks }), files);
  const audits = () => cluster.sql('SELECT status, faults FROM leakage_checks ORDER BY status');
  const are = (...statuses: string[]) =>
    soon(async () => (await audits()).map(({ status }) => status).join() === statuses.join());
  await are('audited', 'audited');

  signal(childrenOf(worker), 'SIGSTOP');
  await cluster.sql(`UPDATE leakage_checks SET status = 'queued', due_at = now()`);
  await are('queued', 'running');
  expect(await cluster.stop('worker-0', 'SIGTERM')).toBe(0);
  expect(await audits()).toEqual(Array(2).fill({ status: 'queued', faults: 0 }));
  await cluster.start('worker-0');
  await are('audited', 'audited');
});

it('scores a fresh submission early in a rescoring of 10,000, though its message is lost', async () => {
  const [api] = cluster.apis;
  await cluster.sql(`
    WITH copies AS (
      INSERT INTO submissions
      SELECT copy.* FROM generate_series(1, 10000) n, LATERAL jsonb_populate_record(
        (SELECT s FROM submissions s ORDER BY received_at DESC LIMIT 1),
        jsonb_build_object('id', md5(n::text)::uuid)) copy
      RETURNING id, phase_id)
    INSERT INTO evaluations (submission_id, test_set_id, status)
    SELECT c.id, v.id, 'scored' FROM copies c JOIN test_set_versions v USING (phase_id)`);
  const tasks = [{ ...petsDefinition('').tasks[0], metrics: ['mcc'] }];
  await api.push(petsDefinition('pets', { tasks }), PETS_GOLD);
  const rescored = async () =>
    (await cluster.evaluations(`is_background AND status = 'scored'`)).length;
  await soon(rescored);

  const hold = await cluster.holdJobs();
  await soon(async () => (await hold.heldIn()).length === 2);
  const { id } = (await api.upload(ADMIN_TOKEN, 'quota', pets(4))).body;
  const before = await rescored();
  execFileSync('redis-cli', ['-p', String(cluster.redis.port), 'flushall']);
  await hold.letGo();
  expect((await api.final(id)).status).toBe('scored');
  const [fresh] = await cluster.evaluations('submission_id = $1', [id]);
  const started = (await eventually(() => {
    const ids = [
      ...cluster.processes['worker-0'].stderr.matchAll(/"evaluation","id":"([^"]+)".*job started/g),
    ];
    return ids.some(([, one]) => one === fresh) && ids;
  })) as RegExpExecArray[];
  // Five may start before it: the two held jobs, two from earlier rounds, and one claimed at once.
  expect(started.findIndex(([, one]) => one === fresh) - before).toBeLessThanOrEqual(5);
  const since = await rescored();
  await soon(async () => (await rescored()) > since);
});
