import { once } from 'node:events';
import { chmodSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describeWithSandbox } from '@holdout/testing';
import pg from 'pg';
import { contentsOf, folderOf } from './support/files.js';
import { pets, pushPets } from './support/pets.js';
import { eventually, startHoldout, temporaryFolder, type Env } from './support/processes.js';
import { isSleeping, obeying, obeyingFiles, order, SECRET, uniquely } from './support/programs.js';
import { form, SHORT_TIMINGS, Site, stack } from './support/site.js';
import { ADMIN } from './support/teams.js';

const IMAGE = 'example/scorer:1';

let site: Site;
let team: string;
/** An environment that has the command `tool`, as the system has not. */
let tools: string;

const codes = (problems: { code: string }[]) => problems.map(({ code }) => code);
const tell = (text: string, slug = 'obey') => site.submit(team, slug, order(text));
const system = async () => (await site.call('system', ADMIN)).body;
const evaluations = async () => (await system()).jobs.find(({ kind }) => kind === 'evaluation');
const push = async (slug: string, program = {}) =>
  site.push(obeying(slug, program), await obeyingFiles());
const sendPush = async (slug: string, program = {}) =>
  site.call(`benchmarks/${slug}/imports`, {
    ...ADMIN,
    body: form({ definition: JSON.stringify(obeying(slug, program)) }, await obeyingFiles()),
  });
const hasTool = async (slug: string) => (await tell('look tool', slug)).result.score.median === 2;

async function restartWorker(env: Env) {
  await site.worker.stop();
  Object.assign(site.env, env);
  await site.start([stack === 'redis' ? 'worker' : 'serve']);
}

describeWithSandbox('a worker with a sandbox', () => {
  beforeAll(async () => {
    tools = folderOf({ 'bin/tool': '#!/bin/sh\n' });
    symlinkSync('/usr/bin/python3', join(tools, 'bin/python3'));
    for (const path of ['', 'bin', 'bin/tool']) chmodSync(join(tools, path), 0o755);
    site = await Site.create({
      ...SHORT_TIMINGS,
      TMPDIR: temporaryFolder(),
      HOLDOUT_RATE_LIMIT: 'off',
      HOLDOUT_ENVIRONMENTS: `tools=${tools}`,
      // Less than a run may take: the loop below must end at the program's limit, not the scorer's.
      HOLDOUT_MAX_EVALUATION_SECONDS: '9',
      HOLDOUT_MAX_PROGRAM_SECONDS: '11',
      HOLDOUT_MAX_PROGRAM_PROCESSES: '16',
      HOLDOUT_MAX_PROGRAM_DISK_MIB: '8',
    });
    team = await site.user();
    expect(await push('obey')).toMatchObject({ status: 'imported' });
    await pushPets(site, 'pets');
  });

  async function endsCleanly(text: string, code: string) {
    const { id, status, problems } = await tell(text);
    expect([status, codes(problems)]).toEqual(['rejected', [code]]);
    expect(await tell('behave')).toMatchObject({ status: 'scored' });
    return (await site.call(`submissions/${id}/program-log`, ADMIN)).body.runs[0];
  }

  it.each([
    ['loop', 'time'],
    ['fork', 'processes'],
    ['fill', 'disk'],
  ])('stops a program that would %s at its limit, and scores the next', async (text, limit) => {
    expect((await endsCleanly(text, 'scorer-limit')).exceeded).toMatchObject({ limit });
  });

  it("lets no program read the host's files, by itself or through a link as its result", async () => {
    const folder = folderOf({ 'outside.json': '{"value": 7}' });
    chmodSync(folder, 0o755);
    const file = join(folder, 'outside.json');
    expect((await endsCleanly(`read ${file}`, 'scorer-refused')).stderr).toContain('FileNotFound');
    expect((await endsCleanly(`link ${file}`, 'scorer-no-score')).error).toMatch(/link|regular/);
  });

  it('lets no program connect to a server on loopback', async () => {
    let connections = 0;
    const server = createServer((socket) => (connections++, socket.end())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const log = await endsCleanly(`connect ${port}`, 'scorer-refused').finally(() =>
      server.close(),
    );
    expect(log.stderr).toMatch(/refused|unreachable/);
    expect(connections).toBe(0);
  });

  it('leaves no process and no file when it is killed, and scores the submission after a restart', async () => {
    const seconds = uniquely(6);
    const { body } = await site.upload(team, 'obey', order(`sleep ${seconds}`));
    await eventually(() => isSleeping(seconds));
    await site.worker.stop('SIGKILL');
    await eventually(() => !isSleeping(seconds), 3);

    await restartWorker({});
    expect(await site.final(body.id)).toMatchObject({ status: 'scored' });
    expect(readdirSync(site.env.TMPDIR)).toEqual([]);
    expect(contentsOf(site.env.HOLDOUT_DATA).filter((one) => one.includes(SECRET))).toEqual([]);
  });

  it('runs a program in the environment that it names, and refuses a push that names none of its own', async () => {
    await push('named', { environment: 'tools' });
    expect([await hasTool('named'), await hasTool('obey')]).toEqual([true, false]);
    expect(await sendPush('unknown', { environment: 'tolls' })).toMatchObject({
      status: 422,
      body: { code: 'unknown-environment', detail: expect.stringMatching(/"tolls".*"tools"/) },
    });
  });

  it('scores all entries of a version in one environment, whatever it maps later', async () => {
    for (const slug of ['entered', 'empty'])
      expect(codes((await push(slug, { image: IMAGE })).warnings)).toContain('image-not-mapped');
    expect(await hasTool('entered')).toBe(false);

    await restartWorker({ HOLDOUT_ENVIRONMENTS: `tools=${tools},${IMAGE}=${tools}` });
    expect(codes((await push('entered', { image: IMAGE })).warnings)).toEqual([
      'no-quota',
      'environment-kept',
    ]);
    expect(codes((await push('empty', { image: IMAGE })).warnings)).toEqual([
      'no-quota',
      'environment-changed',
    ]);
    expect([await hasTool('entered'), await hasTool('empty')]).toEqual([false, true]);
  });

  it('hands a job back when its environment breaks, and the job waits', async () => {
    renameSync(join(tools, 'bin'), join(tools, 'gone'));
    const { body } = await site.upload(team, 'named', order('look tool'));
    await eventually(async () => (await evaluations()).waitingForSandbox === 1);
    expect((await system()).workers.at(-1).sandboxProblem).toContain('"tools"');
    expect(await tell('behave')).toMatchObject({ status: 'scored' });
    expect(site.worker.stdout + site.worker.stderr).not.toContain('job broke off');

    renameSync(join(tools, 'gone'), join(tools, 'bin'));
    await restartWorker({});
    expect((await site.final(body.id)).result.score.median).toBe(2);
  });

  describe('that has gone', () => {
    let waiting: string;

    it('leaves pushes refused with the remedy, and submissions waiting behind no other job', async () => {
      await restartWorker({ HOLDOUT_SANDBOX: 'off' });
      // The worker that was killed above counts as live for 20 seconds.
      await eventually(async () =>
        (await system()).workers.every(
          ({ environments, seenAt }) =>
            environments.length === 0 || Date.parse(seenAt) < Date.now() - 21_000,
        ),
      );
      expect(await sendPush('refused')).toMatchObject({
        status: 422,
        body: { code: 'no-sandbox', detail: expect.stringContaining('HOLDOUT_SANDBOX=off') },
      });

      waiting = (await site.upload(team, 'obey', order('behave'))).body.id;
      expect(await site.submit(team, 'pets', pets(8))).toMatchObject({ status: 'scored' });
      const checked = await site.submit(team, 'obey', order('behave'), { query: '?dryRun=true' });
      expect(checked).toMatchObject({ status: 'valid' });
      expect(await evaluations()).toMatchObject({ queued: 1, waitingForSandbox: 1 });
    });

    if (stack === 'embedded') {
      it('scores them when it is back', async () => {
        await restartWorker({ HOLDOUT_SANDBOX: 'on' });
        expect(await site.final(waiting)).toMatchObject({ status: 'scored' });
      });
      return;
    }

    it('takes every program, rescorings too, when it is back beside a worker without one', async () => {
      const other = startHoldout(['worker'], { ...site.env, HOLDOUT_SANDBOX: 'on' });
      await other.prints(/is ready/);
      expect(await site.final(waiting)).toMatchObject({ status: 'scored' });

      await push('beside');
      const sent = await Promise.all(
        [1, 2, 3, 4, 5, 6].map((at) => tell(`behave ${at}`, 'beside')),
      );
      expect(await push('beside', { environment: 'tools' })).toMatchObject({ status: 'imported' });
      for (const { id } of sent) {
        const { body } = await site.call(`submissions/${id}?version=2&wait=60`, ADMIN);
        expect(body).toMatchObject({ status: 'scored' });
      }

      const client = new pg.Client(site.env.DATABASE_URL);
      await client.connect();
      const { rows } = await client
        .query(
          `SELECT attempt, faults FROM evaluations WHERE submission_id = ANY ($1)
           UNION SELECT attempt, faults FROM imports WHERE slug = 'beside'`,
          [[waiting, ...sent.map(({ id }) => id)]],
        )
        .finally(() => client.end());
      expect(rows).toEqual([{ attempt: 1, faults: 0 }]);
    });
  });
});
