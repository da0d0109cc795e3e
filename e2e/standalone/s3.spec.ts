import { createHash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { Client } from 'pg';
import { itWithServers as it } from '../support/needs-servers.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from '../support/pets.js';
import {
  eventually,
  freePort,
  holdout,
  startHoldout,
  temporaryFolder,
  type Child,
  type Env,
} from '../support/processes.js';
import { hasS3, startPostgres, startS3Server } from '../support/services.js';
import { ADMIN_TOKEN, Site } from '../support/site.js';

(hasS3 ? describe : describe.skip)('a site with its blobs in S3', () => {
  let s3: Awaited<ReturnType<typeof startS3Server>>;
  let site: Site;
  let worker: Child;
  const Bucket = 'holdout';
  const keys = async () =>
    (await s3.client.listObjectsV2({ Bucket }))
      .Contents!.map(({ Key }) => Key!)
      .filter((key) => /[\da-f]{64}$/.test(key));
  const elsewhere = (env: Env = {}) => ({ ...site.env, HOLDOUT_DATA: temporaryFolder(), ...env });
  const startWorker = async (env?: Env) => {
    worker = startHoldout(['worker'], elsewhere(env));
    await worker.prints(/is ready/);
  };

  beforeAll(async () => {
    const [server, DATABASE_URL] = await Promise.all([startS3Server(), startPostgres()]);
    s3 = server;
    const PORT = String(await freePort());
    const env = {
      ...s3.env,
      PORT,
      DATABASE_URL,
      HOLDOUT_S3_PREFIX: '/sites/one',
      HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
      HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
      HOLDOUT_DATA: temporaryFolder(),
    };
    site = new Site(env, `http://127.0.0.1:${PORT}`);
    // The worker and its scorers get the keys from the standard AWS variables.
    const usual = {
      HOLDOUT_S3_ACCESS_KEY_ID: undefined,
      HOLDOUT_S3_SECRET_ACCESS_KEY: undefined,
      AWS_ACCESS_KEY_ID: env.HOLDOUT_S3_ACCESS_KEY_ID,
      AWS_SECRET_ACCESS_KEY: env.HOLDOUT_S3_SECRET_ACCESS_KEY,
    };
    await Promise.all([site.start(['api']), startWorker(usual)]);
  });

  it('pushes, scores, serves and purges, with nothing on disk', async () => {
    const train = randomBytes(3_000_000).toString('hex');
    const definition = petsDefinition('pets', { downloads: ['train.txt'] });
    const pushed = await site.push(definition, { ...PETS_GOLD, 'train.txt': train });
    expect(pushed).toMatchObject({ status: 'imported' });
    expect((await site.submit(ADMIN_TOKEN, 'pets', pets(7))).result.score.median).toBe(70);
    const md5 = (text: string) => createHash('md5').update(text).digest('hex');
    expect(md5((await site.call('benchmarks/pets/downloads/train.txt')).text)).toBe(md5(train));

    // The gold file, the download, the test set, its sample and the upload.
    const key = expect.stringMatching(/^sites\/one\/([\da-f]{2})\/\1[\da-f]{62}$/);
    expect(await keys()).toEqual(Array(5).fill(key));
    expect(readdirSync(site.env.HOLDOUT_DATA!, { recursive: true })).toEqual(['spool']);
    await site.call('benchmarks/pets?confirm=pets', { token: ADMIN_TOKEN, method: 'DELETE' });
    expect(await keys()).toEqual([]);
  });

  it.each([
    [{ HOLDOUT_S3_BUCKET: 'absent' }, 'Create the bucket'],
    [{ HOLDOUT_S3_SECRET_ACCESS_KEY: 's3-secret-key-wrong' }, 'Check HOLDOUT_S3_ACCESS_KEY_ID'],
    [{ HOLDOUT_S3_PREFIX: 'sites/two' }, 'blobs are not in s3://holdout/sites/two/'],
    [{ HOLDOUT_S3_BUCKET: '', HOLDOUT_S3_ENDPOINT: '' }, 'blobs are not in /'],
  ])('does not start with %j', async (env, advice) => {
    const { code, stderr } = await holdout(['worker'], elsewhere(env));
    expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
    expect(stderr).not.toMatch(/s3-secret-key|s3-key-id|\n +at /);
  });

  it('refuses uploads while S3 is down, and finishes its jobs when it is back', async () => {
    await pushPets(site, 'outage', { quota: { total: 2 } });
    const token = await site.user();
    await worker.stop();
    const accepted = await site.upload(token, 'outage', pets(6));
    // The job is kept from the new worker until S3 is gone.
    const db = new Client(site.env.DATABASE_URL);
    await db.connect();
    await db.query(`UPDATE evaluations SET status = 'running', due_at = now() + interval '1 hour'`);
    await startWorker({ HOLDOUT_COLLECT_AFTER_SECONDS: '2' });
    await s3.server.stop('SIGKILL');
    await db.query(`UPDATE evaluations SET status = 'queued', due_at = now()`);
    await db.end();
    await worker.prints(/job waits for the blob store/);

    const unavailable = { status: 503, body: { code: 'store-unavailable' } };
    expect(await site.upload(token, 'outage', pets(8))).toMatchObject(unavailable);
    expect(await site.call('benchmarks/outage/sample')).toMatchObject(unavailable);
    expect((await site.call('benchmarks/outage/leaderboard')).status).toBe(200);

    s3.server = await s3.start();
    expect((await site.final(accepted.body.id)).result.score.median).toBe(60);
    expect((await site.submit(token, 'outage', pets(8))).result.score.median).toBe(80);
    expect(site.output + worker.stderr).not.toMatch(/s3-secret-key|s3-key-id/);
  });

  it('collects a refused upload, and nothing of a site under a longer prefix', async () => {
    const Key = `sites/one/inner/aa/${'a'.repeat(64)}`;
    await s3.client.putObject({ Bucket, Key, Body: 'theirs' });
    const before = await keys();
    const refused = await site.upload(ADMIN_TOKEN, 'outage', pets(1), { fields: { name: '' } });
    expect(refused.status).toBe(400);
    await worker.prints(/"deleted":1,"msg":"blobs collected"/);
    await eventually(async () => (await keys()).length === before.length);
    expect(await keys()).toEqual(before);
  });
});
