import { execFileSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { heavyPets, pets, pushPets } from './support/pets.js';
import { eventually, holdout } from './support/processes.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site, stack } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create({
    ...SHORT_TIMINGS,
    HOLDOUT_CONCURRENCY: '1',
    HOLDOUT_MAX_EVALUATION_SECONDS: '8',
    HOLDOUT_MAX_EVALUATION_MIB: '256',
  });
});

/** Freezes the worker's scorer and sends a submission, which then stays `running`. */
async function stuckSubmission(slug: string) {
  await pushPets(site, slug);
  const parent = String(site.worker.process.pid);
  const scorer = Number(execFileSync('pgrep', ['-P', parent], { encoding: 'utf8' }));
  process.kill(scorer, 'SIGSTOP');
  const { id } = (await site.upload(ADMIN_TOKEN, slug, pets(7))).body;
  const status = async () =>
    (await site.call(`submissions/${id}`, { token: ADMIN_TOKEN })).body.status;
  await eventually(async () => (await status()) === 'running');
  return { id, scorer };
}

const scoreOf = async (id: string) => (await site.final(id)).result?.score.median;

it('loses nothing that it acknowledged to kill -9', async () => {
  const stuck = await stuckSubmission('killed');
  const waiting = [];
  for (const right of [1, 2, 3]) {
    waiting.push((await site.upload(ADMIN_TOKEN, 'killed', pets(right))).body.id);
  }
  process.kill(stuck.scorer, 'SIGKILL');
  await site.stop('SIGKILL');
  await site.start();
  expect(await Promise.all([stuck.id, ...waiting].map(scoreOf))).toEqual([70, 10, 20, 30]);
  expect((await site.board('killed', '?entries=all')).total).toBe(4);
});

it('stops cleanly on Ctrl-C, and hands back work that will not end', async () => {
  const { id } = await stuckSubmission('interrupted');
  expect(new Set(await site.stop('SIGINT'))).toEqual(new Set([0]));
  await site.start();
  expect(await scoreOf(id)).toBe(70);
});

it('tries again when the scorer is killed', async () => {
  const { id, scorer } = await stuckSubmission('scorer-killed');
  process.kill(scorer, 'SIGKILL');
  expect(await scoreOf(id)).toBe(70);
});

it('ends an evaluation at the time limit, and goes on to the next', async () => {
  const { id } = await stuckSubmission('slow');
  const next = await site.submit(ADMIN_TOKEN, 'slow', pets(9));
  expect(await site.final(id)).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'time-limit' }],
  });
  expect(next.status).toBe('scored');
});

it('ends an evaluation at the memory limit, and goes on to the next', async () => {
  // On a busy machine, the short time limit could be reached first.
  await site.stop();
  delete site.env.HOLDOUT_MAX_EVALUATION_SECONDS;
  await site.start();
  await pushPets(site, 'large');
  expect(await site.submit(ADMIN_TOKEN, 'large', heavyPets())).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'memory-limit' }],
  });
  expect((await site.submit(ADMIN_TOKEN, 'large', pets(9))).status).toBe('scored');
});

it('fails, and does not score, against labels that are damaged on disk', async () => {
  const blobs = join(site.env.HOLDOUT_DATA!, 'blobs');
  const list = () => readdirSync(blobs, { recursive: true, encoding: 'utf8' });
  const before = new Set(list());
  await pushPets(site, 'damaged', { seeds: 2, quota: { total: 1 } });
  for (const name of list().filter((path) => !before.has(path))) {
    if (statSync(join(blobs, name)).isFile()) writeFileSync(join(blobs, name), '!', { flag: 'a' });
  }
  expect(await site.submit(ADMIN_TOKEN, 'damaged', pets(5))).toMatchObject({
    status: 'failed',
    problems: [{ code: 'internal-error' }],
  });
  expect(site.output).toContain('BLOB_DAMAGED');
  expect((await site.upload(ADMIN_TOKEN, 'damaged', pets(5))).status).toBe(202);
});

if (stack === 'embedded') {
  it('refuses a second server on its data folder', async () => {
    const { code, stderr } = await holdout(['serve'], { ...site.env, PORT: '0' });
    expect([code, stderr]).toEqual([1, expect.stringContaining('Another Holdout server')]);
    expect((await site.call('/ready')).status).toBe(200);
  });
}

it('does not start with another secret', async () => {
  await site.stop();
  const { code, stderr } = await holdout(['serve'], {
    ...site.env,
    HOLDOUT_SECRET: 'x'.repeat(32),
  });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^HOLDOUT_SECRET is not the secret/)]);
});
