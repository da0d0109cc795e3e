import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileLatex, hasSandbox, itWithLatex, itWithSandbox } from '@holdout/testing';
import { eventually, holdout, startHoldout, temporaryFolder } from '../support/processes.js';

const DAY = 86_400_000;
const ENTRIES = {
  'synthetic-glue': 20,
  'synthetic-translation': 6,
  'synthetic-shared-task': 11,
  'synthetic-topics': 7,
  'synthetic-language-modelling': 6,
  'synthetic-llm': 6,
  ...(hasSandbox && { 'synthetic-own-scorer': 4 }),
};

async function start(cwd: string, flags: string[] = [], env = {}) {
  const server = startHoldout(['serve', ...flags], { PORT: '0', ...env }, cwd);
  const [, url] = await server.prints(/^Holdout's web site is listening at (\S+)\n/);
  const token = readFileSync(join(cwd, '.holdout/admin-token'), 'utf8').trim();
  const run = (args: string[], input = '') =>
    holdout(args, { HOLDOUT_URL: url, HOLDOUT_TOKEN: token }, cwd, input);
  const get = async (path: string): Promise<any> => {
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(`${url}/api/v1/${path}`, { headers })).json();
  };
  const board = (slug: string, query = '') =>
    get(`benchmarks/synthetic-${slug}/leaderboard?entries=all${query}`);
  const submissions = async (slug: string) =>
    (await get(`benchmarks/${slug}/submissions`)).submissions ?? [];
  const ready = () => eventually(() => server.stdout.includes('Ctrl-C'), 180);
  return { server, url, token, run, get, board, submissions, ready };
}

describe('a demo whose first start was killed halfway', () => {
  const cwd = temporaryFolder();
  let site: Awaited<ReturnType<typeof start>>;
  const everything = () => Promise.all(Object.keys(ENTRIES).map(site.submissions));

  beforeAll(async () => {
    const first = await start(cwd, ['--demo']);
    await eventually(async () => (await first.submissions('synthetic-glue')).length > 5);
    await first.server.stop('SIGKILL');
    expect(first.server.stdout).not.toContain('Ctrl-C');
    // Whoever follows the README need not wait for the other benchmarks.
    expect(readdirSync(join(cwd, '.holdout/demo/sample'))).toHaveLength(5);
    site = await start(cwd, ['--demo']);
    await site.ready();
  }, 300_000);

  it('has each entry once, scored, named as synthetic and dated before today', async () => {
    expect(site.server.stderr).not.toContain('The demo could not');
    const lists = await everything();
    expect(lists.map((list) => list.length)).toEqual(Object.values(ENTRIES));
    for (const { status, name, team, receivedAt } of lists.flat()) {
      expect(status).toBe('scored');
      expect(name).toMatch(/^Synthetic /);
      expect(team.name).toMatch(/^Synthetic |^Baseline$/);
      expect(Date.parse(receivedAt)).toBeLessThan(Date.now() - DAY);
    }
    for (const slug of Object.keys(ENTRIES)) {
      expect(await site.get(`benchmarks/${slug}`)).toMatchObject({
        title: expect.stringMatching(/^Synthetic /),
        description: expect.stringContaining('is synthetic'),
      });
    }
  });

  it('claims no seeds in the export of a board that has one run', async () => {
    const args = ['board', 'synthetic-language-modelling', '--format', 'markdown'];
    expect((await site.run(args)).stdout).toContain('Scores are of one run. Lower is better.');
  });

  it('shows a close race, a frontier and a collapsed seed', async () => {
    const { entries } = await site.board('glue');
    expect(entries[0].rankRange[1]).toBeGreaterThan(2);
    expect(entries.map(({ team }) => team.name)).toEqual(
      expect.arrayContaining(['Anonymous', 'Baseline']),
    );
    const { total } = await site.board('glue', '&frontier=flops');
    expect(total).toBeGreaterThan(4);
    expect(total).toBeLessThan(entries.filter(({ declared }) => declared.flops).length);
    const { submissionId } = entries.find(({ name }) => name.includes('unstable'));
    expect(JSON.stringify(await site.get(`submissions/${submissionId}`))).toContain(
      'outlying-seed',
    );
  });

  it('has boards that are provisional, sealed, saturated, and led by the lowest score', async () => {
    expect(await site.board('translation')).toMatchObject({ provisional: true, total: 6 });
    expect(await site.board('shared-task')).toMatchObject({ sealed: true, phase: 'test' });
    expect(await site.board('shared-task', '&phase=dev&track=questions')).toMatchObject({
      total: 3,
    });
    expect((await site.get('benchmarks/synthetic-shared-task/rules')).terms).not.toBeNull();
    expect((await site.board('topics')).resolution.saturated).toBe(true);
    const { entries } = await site.board('language-modelling');
    expect(entries[0].score.median).toBeLessThan(entries.at(-1).score.median);
  });

  itWithSandbox('has a board that a program scores, with intervals', async () => {
    const { entries, ownUnits } = await site.board('own-scorer');
    expect(ownUnits).toBe(true);
    for (const { interval, median } of entries.map(({ score }) => score)) {
      expect(median - interval[0]).toBeLessThan(0.1);
      expect(interval[1]).toBeGreaterThan(median);
    }
    expect(entries.at(-1).rankRange).toEqual([4, 4]);
  });

  itWithLatex('has boards and overviews whose LaTeX fits the page', async () => {
    const tables: string[] = [];
    for (const slug of Object.keys(ENTRIES)) {
      const { phases } = await site.get(`benchmarks/${slug}`);
      const paths = phases.flatMap(({ name: phase, tracks }) => [
        `overview/export?phase=${phase}`,
        ...tracks.map(({ name }) => `leaderboard/export?phase=${phase}&track=${name}&entries=all`),
      ]);
      for (const path of paths) {
        const reply = await fetch(`${site.url}/api/v1/benchmarks/${slug}/${path}&format=latex`);
        expect(reply.status).toBe(200);
        tables.push(await reply.text());
      }
    }
    const text = compileLatex(tables.join('\n'));
    for (const words of ['Synthetic translation. Provisional.', 'chrf', 'MNLI-mm', 'sealed']) {
      expect(text).toContain(words);
    }
  });

  it('prints commands that work, and no secret', async () => {
    const { server, url, token, run } = site;
    const [, tokenFile] = /\$\(cat (\S+)\)/.exec(server.stdout)!;
    expect(readFileSync(join(cwd, tokenFile), 'utf8').trim()).toBe(token);
    expect(statSync(join(cwd, tokenFile)).mode & 0o077).toBe(0);
    expect(server.stdout + server.stderr).not.toMatch(/hld_|link#/);

    const [submit, board, link] = [...server.stdout.matchAll(/^ {2}node \S+ (.+)$/gm)].map(
      ([, command]) => command.match(/"[^"]+"|\S+/g)!.map((word) => word.replaceAll('"', '')),
    );
    expect((await run([...submit, '--json'])).json.result.score.seeds).toHaveLength(5);
    expect((await run(board)).stdout).toContain('My first entry');

    const password = 'a long enough password';
    const { json } = await run([...link, '--json']);
    expect((await run(['account', 'redeem', json.link], `${password}\n`)).code).toBe(0);
    const signIn = await fetch(`${url}/api/v1/auth/sign-in`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', origin: url },
      body: JSON.stringify({ email: json.email, password }),
    });
    expect(signIn.ok).toBe(true);
    expect((await run(['user', 'list'])).code).toBe(0);
  });

  it('changes nothing at the next start, and no longer offers a password', async () => {
    const before = await everything();
    expect(before.flat()).toHaveLength(hasSandbox ? 61 : 57);
    expect(await site.server.stop()).toBe(0);
    site = await start(cwd, ['--demo']);
    await site.ready();
    expect(await everything()).toEqual(before);
    expect(site.server.stdout).toContain('submit synthetic-glue');
    expect(site.server.stdout).not.toContain('user link');
    await site.server.stop();
  });
});

it("leaves alone someone else's benchmark that has one of its slugs, and without a sandbox leaves out the program", async () => {
  const cwd = temporaryFolder();
  const plain = await start(cwd);
  writeFileSync(join(cwd, 'gold.tsv'), 'index\tlabel\n0\ta\n1\tb\n');
  writeFileSync(
    join(cwd, 'benchmark.yaml'),
    `{ slug: synthetic-glue, title: Ours, feedback: full, tasks: [
      { name: T, type: classification, labels: [a, b], metrics: [accuracy], gold: gold.tsv }] }`,
  );
  expect((await plain.run(['benchmark', 'push', '.'])).code).toBe(0);
  const before = await plain.get('benchmarks/synthetic-glue');
  await plain.server.stop();

  const { server, get, submissions, ready } = await start(cwd, ['--demo'], {
    HOLDOUT_SANDBOX: 'off',
  });
  await ready();
  expect(server.stderr).toContain('synthetic-glue: It was pushed by someone else');
  expect(server.stdout).not.toContain('synthetic-glue');
  expect(await get('benchmarks/synthetic-glue')).toEqual(before);
  expect(await submissions('synthetic-glue')).toEqual([]);
  expect(await submissions('synthetic-topics')).toHaveLength(7);
  expect(server.stdout).toContain('Synthetic spans is left out: its scorer needs a sandbox');
  expect((await get('benchmarks/synthetic-own-scorer')).status).toBe(404);
}, 300_000);
