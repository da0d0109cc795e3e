import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_LIMITS, openPaths } from '@holdout/formats';
import { parse } from 'csv-parse/sync';
import { folderOf } from './support/files.js';
import { PETS_GOLD, petsFile } from './support/pets.js';
import { holdout, temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { missing, splitGold } from './support/split-task.js';

const DEFINITION = `
slug: shared
title: A shared task
description: |
  # Two tracks
  Enter either.
downloads: [public/inputs.txt]
feedback: sealed
quota: { total: 3 }
tasks:
  - { name: A, type: classification, labels: [no, yes], metrics: accuracy, gold: A.tsv, columns: { split: split } }
  - { name: B, type: classification, labels: [no, yes], metrics: accuracy, gold: A.tsv, columns: { split: split } }
tracks:
  - { name: first, tasks: [A] }
  - { name: second, tasks: [B] }
phases:
  - name: dev
    feedback: full
    quota: none
    tasks:
      - { name: A, gold: pets.tsv, labels: [cat, dog], columns: {} }
      - { name: B, gold: pets.tsv, labels: [cat, dog], columns: {} }
  - { name: test, closes: 2999-01-01T00:00:00Z }
`;

let site: Site;
let folder: string;
const tokens: Record<string, string> = {};
const ids: Record<string, string> = {};

const as = async (who: string, ...args: string[]) =>
  (await site.cli(tokens[who], ...args, '--json')).json;

async function enter(team: string, name: string, file: string, track = 'first') {
  const options = { query: `?phase=test&track=${track}`, fields: { name } };
  const submission = await site.submit(tokens[team], 'shared', { 'out.tsv': file }, options);
  ids[name] = submission.id;
  return submission;
}

const standings = async (query = '') =>
  (await site.board('shared', `?phase=test${query}`)).entries.map(
    ({ rank, name, score }: any) => `${rank} ${name} ${Number(score.median.toFixed(3))}`,
  );

beforeAll(async () => {
  site = await Site.create();
  folder = folderOf({
    'benchmark.yaml': DEFINITION,
    'A.tsv': splitGold(),
    'public/inputs.txt': 'inputs',
    ...PETS_GOLD,
  });
  tokens.admin = ADMIN_TOKEN;
  for (const name of ['organiser', 'Red', 'Green', 'Blue', '=Idle'])
    tokens[name] = await site.user(name);
});

// Each step builds on those before it.

it('is announced, with inputs and a sample that passes', async () => {
  expect(await as('admin', 'benchmark', 'push', folder)).toMatchObject({
    status: 'imported',
    problems: [],
  });
  await as(
    'admin',
    'benchmark',
    'organisers',
    'shared',
    '--add',
    (await as('organiser', 'account', 'show')).id,
  );
  await as(
    'organiser',
    'benchmark',
    'participants',
    'shared',
    '--add',
    (await as('=Idle', 'account', 'show')).id,
  );

  const { files } = await as(
    'Red',
    'benchmark',
    'download',
    'shared',
    temporaryFolder(),
    '--phase',
    'test',
  );
  expect(readFileSync(files[1], 'utf8')).toBe('inputs');
  expect(
    (await as('Red', 'validate', 'shared', files[0], '--phase', 'test', '--track', 'second'))
      .status,
  ).toBe('valid');
  expect((await site.cli(undefined, 'benchmark', 'show', 'shared')).stdout).toMatch(
    /# Two tracks[^]*test +open/,
  );
});

it('does not guess the phase or track, and shows everything in the dev phase', async () => {
  const upload = async (query: string) =>
    (await site.upload(tokens.Red, 'shared', { 'a.tsv': petsFile(7) }, { query })).body;
  expect((await upload('')).code).toBe('phase-required');
  expect((await upload('?phase=dev')).code).toBe('track-required');
  const { result } = await site.final((await upload('?phase=dev&track=first')).id, tokens.Red);
  expect(result).toMatchObject({ basis: 'all', score: { median: 70, seeds: [70] } });
});

it('shows only the public part, to a tenth, in the test phase', async () => {
  const { result } = await enter('Red', 'red-overfit', missing(1, 70));
  expect(result).toMatchObject({ basis: 'public', score: { median: 98.3 } });
  expect(JSON.stringify(result)).not.toMatch(/"seeds"|"sd"|breakdown|\.\d\d/);
  await enter('Red', 'red-honest', missing(6, 7));
  await enter('Green', 'green', missing(3, 14));
  await enter('Blue', 'blue', missing(12, 28));
  await enter('Blue', 'blue-second', missing(0, 0), 'second');
  expect(await standings()).toEqual(['1 red-overfit 98.3', '2 green 95', '3 blue 80']);
  expect(await standings('&track=second')).toEqual(['1 blue-second 100']);
  expect((await site.cli(undefined, 'board', 'shared')).stdout).toMatch(/ 98\.3 [^]*Provisional/);
  expect(await site.board('shared')).toMatchObject({
    phase: 'test',
    basis: 'public',
    provisional: true,
  });
});

it('rescores a correction beside the board, misses no late entry, and switches both ways', async () => {
  expect((await as('organiser', 'benchmark', 'push', folder)).versions).toMatchObject([
    { isNew: false },
    { isNew: false },
  ]);
  // The first three public labels were wrong, which was all that Green missed there.
  writeFileSync(
    join(folder, 'A.tsv'),
    splitGold((row) => row < 3),
  );
  const { versions } = await as('organiser', 'benchmark', 'push', folder);
  expect(versions[1]).toEqual({ phase: 'test', version: 2, isNew: true, isLive: false });
  await enter('Blue', 'blue-late', missing(9, 21));
  expect(await standings()).toEqual(['1 red-overfit 98.3', '2 green 95', '3 blue-late 85']);
  expect((await site.call('benchmarks/shared/leaderboard?phase=test&version=2')).status).toBe(404);

  const preview = await as('organiser', 'benchmark', 'preview', 'shared', '2', '--phase', 'test');
  expect(preview).toMatchObject({ from: 1, to: 2, waiting: 0, unfit: [] });
  expect(preview.entries[0]).toMatchObject({
    name: 'green',
    before: { rank: 2, median: 95 },
    after: { rank: 1, median: 100 },
  });

  const corrected = ['1 green 100', '2 red-overfit 96.7', '3 blue-late 90'];
  const switchTo = (version: string) =>
    as('organiser', 'benchmark', 'switch', 'shared', version, '--phase', 'test');
  await switchTo('2');
  expect(await standings()).toEqual(corrected);
  expect((await standings('&version=1'))[0]).toBe('1 red-overfit 98.3');
  expect(
    (await as('Green', 'entry', 'show', ids.green, '--version', '1')).result.score.median,
  ).toBe(95);
  await enter('Green', 'green-after', missing(30, 0));
  await switchTo('1');
  expect(await standings('&entries=all')).toContain('6 green-after 50');
  await switchTo('2');
  expect(await standings()).toEqual(corrected);
});

it("reveals each team's final entry, and no other", async () => {
  expect((await as('Red', 'entry', 'set', ids['red-honest'], '--final')).final).toBe(true);
  expect((await as('Red', 'benchmark', 'reveal', 'shared')).code).toBe('forbidden');
  expect(await as('organiser', 'benchmark', 'reveal', 'shared')).toMatchObject({
    status: 'revealed',
    phase: 'test',
  });

  const revealed = ['1 red-honest 95', '2 green 90', '3 blue-late 85'];
  expect(await standings()).toEqual(revealed);
  expect(await standings('&entries=all')).toEqual(revealed);
  expect(await standings('&track=second')).toEqual(['1 blue-second 100']);
  expect((await standings('&basis=public'))[0]).toBe('1 green 100');

  const { result } = await as('Red', 'entry', 'show', ids['red-honest']);
  expect(result).toMatchObject({
    basis: 'private',
    version: 2,
    score: { interval: expect.any(Array) },
  });
  expect(JSON.stringify(result)).not.toMatch(/"seeds"|breakdown/);
  expect((await as('Red', 'entry', 'show', ids['red-overfit'])).result.basis).toBe('public');
  expect(
    (await as('Red', 'entry', 'show', ids['red-overfit'], '--basis', 'private')).result,
  ).toBeNull();
  expect(await as('Red', 'compare', ids['red-honest'], ids.green)).toMatchObject({
    basis: 'private',
    difference: expect.closeTo(5, 9),
  });
  expect((await as('Red', 'compare', ids['red-overfit'], ids.green)).basis).toBe('public');
});

it('gives the same numbers offline, where the split is a column', async () => {
  const file = join(folderOf({ 'out.tsv': missing(6, 7) }), 'out.tsv');
  const score = async (basis: string) => {
    const args = ['--benchmark', folder, '--phase', 'test', '--track', 'first', '--basis', basis];
    return (await holdout(['score', file, ...args, '--json'])).json.result.score.median;
  };
  expect([await score('public'), await score('private')]).toEqual(
    [95, 95].map((value) => expect.closeTo(value, 9)),
  );
});

it('exports everyone, and all predictions, for the paper', async () => {
  const { files } = await as('organiser', 'benchmark', 'export', 'shared', temporaryFolder());
  const rows: any[] = parse(readFileSync(files[0]), { columns: true });
  expect(
    rows
      .filter(({ phase, final }) => phase === 'test' && final === 'true')
      .map(({ entry }) => entry)
      .sort(),
  ).toEqual(['blue-late', 'blue-second', 'green', 'red-honest']);
  expect(rows.find(({ entry }) => entry === 'red-overfit')).toMatchObject({
    members: 'Red',
    'private: median': '50',
    received: expect.stringMatching(/Z$/),
  });
  expect(rows.at(-1)).toMatchObject({ members: "'=Idle", status: 'never submitted' });

  const [{ members }] = await openPaths([files[1]], DEFAULT_LIMITS);
  expect(members).toHaveLength(8);
  expect(String(await members.find(({ name }) => name === `${ids.green}/out.tsv`)!.read())).toBe(
    missing(3, 14),
  );

  const { events } = await as('organiser', 'audit-log', 'shared');
  expect(events.map(({ action }: any) => action)).toEqual(
    expect.arrayContaining([
      'benchmark-pushed',
      'version-switched',
      'revealed',
      'results-exported',
      'predictions-exported',
    ]),
  );
});

it('exports the public boards as static files, with nothing sealed in them', async () => {
  const out = temporaryFolder();
  const { files, warnings } = await as('organiser', 'export', 'shared', out);
  const text = (name: string) => readFileSync(join(out, name), 'utf8');
  const query = '?phase=test&track=first';
  expect(JSON.parse(text('test+first+private+best.json'))).toEqual(
    await site.board('shared', query),
  );
  expect(JSON.parse(text('test+first+public+all.json'))).toEqual(
    await site.board('shared', `${query}&basis=public&entries=all`),
  );
  expect(text('test+first+private+all.csv')).not.toContain('red-overfit');
  expect(text('index.html')).toMatch(
    /track first, private part<\/h2>[^]*?<td>red-honest<\/td>[^]*?95\.00/,
  );
  expect(warnings.map(({ code }: any) => code)).toContain('not-finished');

  const asOrganiser = files.map((file: string) => readFileSync(file, 'utf8'));
  expect((await site.cli(undefined, 'export', 'shared', out)).code).toBe(0);
  expect(files.map((file: string) => readFileSync(file, 'utf8'))).toEqual(asOrganiser);
  expect((await site.cli(undefined, 'export', 'shared', folder, '--json')).json.code).toBe(
    'exists',
  );
});
