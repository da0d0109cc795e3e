import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { column } from './support/files.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from './support/pets.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, form, Site, stack } from './support/site.js';

const METRICS_TOKEN = 'token-of-the-scraper-in-tests';
const ALL_WELL = { database: 'ok', queue: 'ok', blobs: 'ok', worker: 'ok' };
const onPostgres = stack === 'embedded' ? it.skip : it;
const onRedis = stack === 'redis' ? it : it.skip;
let site: Site;

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_METRICS_TOKEN: METRICS_TOKEN });
  await pushPets(site, 'pets');
});

const lines = () =>
  Object.values(site.processes).flatMap(({ stderr }) =>
    stderr
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );
const logged = (wanted: object) =>
  eventually(
    () =>
      lines().find((line) => Object.entries(wanted).every(([key, value]) => line[key] === value)),
    30,
  );
const as = (id: string) => ({ token: ADMIN_TOKEN, headers: { 'x-request-id': id } });

async function scrape() {
  const { text } = await site.call('/metrics', { token: METRICS_TOKEN });
  const samples = text.split('\n').filter((line) => /^\w/.test(line));
  return Object.fromEntries(
    samples.map((line) => line.split(' ')).map(([name, value]) => [name, Number(value)]),
  );
}

describe('the log', () => {
  it('has a line for a request, under the id that the response gives', async () => {
    const { headers } = await site.call('benchmarks/pets?phase=test', { token: ADMIN_TOKEN });
    expect(await logged({ requestId: headers.get('x-request-id') })).toMatchObject({
      msg: 'request',
      method: 'GET',
      route: '/api/v1/benchmarks/:slug',
      status: 200,
      ms: expect.any(Number),
      userId: expect.stringMatching(/^[\da-f-]{36}$/),
    });
    await site.call('benchmarks/%zz', as('bad-url'));
    expect(await logged({ requestId: 'bad-url' })).toMatchObject({
      route: 'unmatched',
      status: 400,
    });
  });

  it.each(['two words', '"}{', 'x'.repeat(129)])('makes an id in place of %s', async (id) => {
    const { headers } = await site.call('benchmarks', as(id));
    expect(headers.get('x-request-id')).toMatch(/^[\da-f-]{36}$/);
  });

  it('leaves health checks to the debug level', async () => {
    for (const path of ['/health', '/ready', '/metrics']) await site.call(path, as('routine'));
    await site.call('benchmarks', as('after-routine'));
    await logged({ requestId: 'after-routine' });
    expect(lines().filter(({ requestId }) => requestId === 'routine')).toEqual([]);
  });

  it('follows a request into its job, and into the jobs that this one spawns', async () => {
    const texts = [
      'a cat sat on the warm mat',
      'one dog ran after our van',
      'birds sing at dawn',
      'fish swim upstream',
    ];
    const table = (rows: string[]) =>
      `text\tlabel\n${rows.map((text, at) => `${text}\t${at % 2 ? 'dog' : 'cat'}\n`).join('')}`;
    const definition = petsDefinition('traced', { feedback: 'blind' });
    Object.assign(definition.tasks[0], { train: 'train.tsv' });
    const send = async (id: string, path: string, content: object, ...kinds: string[]) => {
      const reply = await site.call(`benchmarks/traced/${path}`, {
        ...as(id),
        method: 'POST',
        ...content,
      });
      expect(reply).toMatchObject({ status: 202 });
      for (const kind of kinds) await logged({ requestId: id, kind, msg: 'job finished' });
    };
    const gold = { 'pets.tsv': table(texts), 'train.tsv': table(texts.slice(0, 1)) };
    const entry = { 'pets.tsv': column('prediction', ['cat', 'dog', 'cat', 'cat']) };
    await send(
      'push',
      'imports',
      { body: form({ definition: JSON.stringify(definition) }, gold) },
      'import',
      'leakage',
    );
    await send('submit', 'submissions', { body: form({ name: 'entry' }, entry) }, 'evaluation');
    await send('audit', 'versions/1/leakage', {}, 'leakage');
    await send(
      'clean',
      'versions/1/leakage/clean',
      { json: { reasons: ['exact'] } },
      'cleaning',
      'evaluation',
    );
    await send('reveal', 'reveals', {}, 'reveal');
  });

  it('holds no secret or label, even at the debug level', async () => {
    await site.reconfigure({ HOLDOUT_LOG_LEVEL: 'debug' });
    const definition = petsDefinition('planted');
    definition.tasks[0].labels = ['PLANTED-a', 'PLANTED-b'];
    await site.push(definition, { 'pets.tsv': column('label', ['PLANTED-a', 'PLANTED-b']) });
    const wrong = { 'PLANTED.tsv': column('prediction', ['PLANTED-c', 'PLANTED-a']) };
    expect((await site.submit(ADMIN_TOKEN, 'planted', wrong)).status).toBe('rejected');
    const token = await site.user();
    await site.call('benchmarks?token=PLANTED', {
      token,
      headers: { referer: 'http://u:PLANTED@localhost/' },
    });
    await site.call('benchmarks', { token: 'PLANTED' });
    await site.call('benchmarks', { headers: { cookie: 'holdout=PLANTED' } });
    await site.call('auth/sign-in', {
      json: { email: 'PLANTED@example.org', password: 'PLANTED password' },
    });
    await site.call('auth/sign-in', {
      body: '{"password": PLANTED',
      headers: { 'content-type': 'application/json' },
    });
    for (const path of [
      'auth/oidc/callback?code=PLANTED',
      '/link?secret=PLANTED',
      '/PLANTED',
      'submissions/PLANTED',
      '%zzPLANTED',
    ])
      await site.call(path);
    await scrape();
    await logged({ route: '/metrics', level: 20 });
    for (const secret of ['PLANTED', token, ADMIN_TOKEN, METRICS_TOKEN])
      expect(site.output).not.toContain(secret);
  });
});

describe('/metrics', () => {
  it("takes the scraper's token, which opens nothing else", async () => {
    expect((await site.call('/metrics')).status).toBe(401);
    expect((await site.call('/metrics', { token: `${METRICS_TOKEN}x` })).status).toBe(401);
    expect((await site.call('system', { token: METRICS_TOKEN })).status).toBe(401);
    const { status, headers } = await site.call('/metrics', { token: METRICS_TOKEN });
    expect([status, headers.get('content-type')]).toEqual([
      200,
      expect.stringContaining('version=0.0.4'),
    ]);
  });

  it('counts a submission and its request, and names no benchmark', async () => {
    await site.push(petsDefinition('unlisted'), PETS_GOLD);
    const before = await scrape();
    await site.submit(ADMIN_TOKEN, 'unlisted', pets(7));
    const after = await scrape();
    const uploads =
      'holdout_http_request_duration_seconds_count{method="POST",route="/api/v1/benchmarks/:slug/submissions",status="202"}';
    for (const name of ['holdout_recently_scored', uploads])
      expect(after[name] - before[name]).toBe(1);
    expect(after['holdout_time_to_score_seconds{percentile="100"}']).toBeGreaterThan(0);
    expect(after).toMatchObject({ holdout_workers: 1, holdout_database_up: 1 });
    expect(after.process_resident_memory_bytes).toBeGreaterThan(1e7);
    expect(Object.keys(after).join()).not.toMatch(/unlisted|planted/i);
  });

  onRedis('shows work that waits for a worker, whose absence is no 503', async () => {
    await site.worker.stop();
    const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(3));
    const series = '{kind="evaluation",background="false"}';
    const waiting = await scrape();
    expect(waiting).toMatchObject({ [`holdout_jobs_queued${series}`]: 1, holdout_workers: 0 });
    expect(waiting[`holdout_oldest_queued_job_seconds${series}`]).toBeGreaterThan(0);
    expect(await site.call('/ready')).toMatchObject({
      status: 200,
      body: { status: 'degraded', checks: { ...ALL_WELL, worker: 'down' } },
    });
    await site.start(['worker']);
    await site.final(body.id);
    expect((await scrape())[`holdout_jobs_queued${series}`]).toBe(0);
  });
});

describe('/ready', () => {
  it('says that all is well', async () => {
    expect((await site.call('/ready')).body).toEqual({ status: 'ok', checks: ALL_WELL });
    expect((await site.call('/ready?need=redis')).status).toBe(400);
  });

  it('names a blob store that cannot be written, but not its place', async () => {
    const folder = join(site.env.HOLDOUT_DATA!, 'blobs');
    renameSync(folder, `${folder}.away`);
    writeFileSync(folder, '');
    const [all, some] = [
      await site.call('/ready', as('probe')),
      await site.call('/ready?need=database,queue'),
    ];
    rmSync(folder);
    renameSync(`${folder}.away`, folder);
    const checks = { ...ALL_WELL, blobs: 'down' };
    expect(all).toMatchObject({
      status: 503,
      body: { code: 'not-ready', requestId: 'probe', checks },
    });
    expect(all.text).not.toContain(folder);
    expect(some).toMatchObject({ status: 200, body: { status: 'degraded', checks } });
    await logged({ msg: 'dependency down', dependency: 'blobs' });
  });

  onRedis('answers while Redis hangs', async () => {
    site.redis!.server.process.kill('SIGSTOP');
    const replies = await Promise.all([
      site.call('/ready'),
      site.call('/ready?need=database,blobs'),
    ]);
    site.redis!.server.process.kill('SIGCONT');
    expect(replies.map(({ status }) => status)).toEqual([503, 200]);
    expect(replies[0].body.checks).toEqual({ ...ALL_WELL, queue: 'down' });
  });

  onPostgres('answers while a query hangs', async () => {
    const client = new pg.Client(site.env.DATABASE_URL);
    await client.connect();
    await client.query('BEGIN; LOCK heartbeats');
    const [ready, metrics] = await Promise.all([site.call('/ready'), scrape()]).finally(() =>
      client.end(),
    );
    expect(ready).toMatchObject({
      status: 503,
      body: { checks: { database: 'down', worker: 'unknown' } },
    });
    expect([metrics.holdout_database_up, metrics.holdout_workers]).toEqual([0, undefined]);
    expect((await site.call('/ready')).status).toBe(200);
  });
});
