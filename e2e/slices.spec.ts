import { join } from 'node:path';
import { contentsOf, folderOf } from './support/files.js';
import { temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { missingByGenre, slicedGold, slicedTask } from './support/sliced-task.js';

const definition = (slug: string, keys = {}) => ({
  slug,
  title: 'Sliced',
  feedback: 'full',
  tasks: [slicedTask('T')],
  ...keys,
});
const MISSES = {
  'all-round': [6, 4, 3, 0],
  novelist: [30, 0, 6, 29],
  reporter: [0, 30, 3, 1],
  second: [12, 4, 15, 2],
};

let site: Site;
let teams: string[];
const ids: Record<string, string> = {};

const read = async (path: string, token?: string) => (await site.call(path, { token })).body;
const board = (query: string, token?: string) =>
  read(`benchmarks/sliced/leaderboard?${query}`, token);
const rows = ({ entries }: any) =>
  entries.map(({ rank, name, sliceScore }: any) => [rank, name, +sliceScore.median.toFixed(2)]);

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  teams = [await site.user('A'), await site.user('B'), await site.user('C')];
  expect((await site.push(definition('sliced'), slicedGold)).problems).toEqual([]);
  for (const [at, [name, misses]] of Object.entries(MISSES).entries()) {
    const files = { 'T.tsv': missingByGenre(...misses) };
    const fields = { name, parameters: String(10 - at) };
    ids[name] = (await site.submit(teams[[0, 0, 1, 2][at]], 'sliced', files, { fields })).id;
  }
});

it('gives each slice of 30 examples or more, and to organisers all', async () => {
  const slicesFor = async (token?: string) => {
    const { result } = await read(`submissions/${ids.second}`, token);
    return Object.entries<any>(result.tasks.T.slices.genre)
      .map(([value, { score, examples }]) => [value, +score.median.toFixed(2), examples])
      .sort();
  };
  const shown = [
    ['a=b & <c>', 50, 30],
    ['fiction', 90, 40],
    ['news', 80, 60],
  ];
  expect(await slicesFor()).toEqual(shown);
  expect(await slicesFor(teams[2])).toEqual(shown);
  expect(await slicesFor(ADMIN_TOKEN)).toEqual([...shown, ['secret', 93.1, 29]]);
  expect((await site.cli(teams[2], 'entry', 'show', ids.second)).stdout).toMatch(
    /^T:genre=news +60 +80\.00 +\[\d+\.\d\d, \d+\.\d\d\] +80\.00$/m,
  );
  const table = await site.call('benchmarks/sliced/records/results.csv', { token: ADMIN_TOKEN });
  expect(table.text).toContain('all: T:genre=secret median');
});

it("ranks by a slice, with each team's best entry for it", async () => {
  const fiction = await board('sort=genre=fiction');
  expect(fiction).toMatchObject({
    sort: 'slice:T:genre=fiction',
    slice: { task: 'T', column: 'genre', value: 'fiction', examples: 40 },
    total: 3,
  });
  expect(rows(fiction)).toEqual([
    [1, 'novelist', 100],
    [2, 'second', 90],
    [3, 'reporter', 25],
  ]);
  expect(fiction.entries[2].rankRange).toEqual([3, 3]);
  expect(fiction.entries[0].tasks.T).not.toHaveProperty('slices');
  expect(rows(await board(`sort=${fiction.sort}&entries=all&offset=1&limit=2`))).toEqual([
    [2, 'all-round', 90],
    [2, 'second', 90],
  ]);
  expect(rows(await board('sort=T:genre=fiction&search=REPORT'))).toEqual([[3, 'reporter', 25]]);
  expect(rows(await board('sort=genre=fiction&frontier=parameters'))).toEqual([
    [1, 'novelist', 100],
    [2, 'second', 90],
  ]);
  expect(await board('sort=genre=fiction&frontier=flops')).toMatchObject({ total: 0, entries: [] });
  expect(rows(await board(`sort=${encodeURIComponent('genre=a=b & <c>')}`))).toEqual([
    [1, 'all-round', 90],
    [1, 'reporter', 90],
    [3, 'second', 50],
  ]);
});

it('says in the terminal and in every export what the order is', async () => {
  const printed = async (...flags: string[]) =>
    (await site.cli(undefined, 'board', 'sliced', ...flags)).stdout;
  expect(await printed('--slices')).toMatch(/^slice:T:genre=news +60$/m);
  const table = await printed('--sort', 'genre=news');
  expect(table).toMatch(/reporter +B +100\.00 +\[.*\] +78\.62/);
  expect(table).toContain('Ranked by the median on the slice genre=news of T (60 examples).');

  const path = 'benchmarks/sliced/leaderboard/export?sort=genre=news&format=';
  for (const format of ['markdown', 'latex', 'html']) {
    const { text } = await site.call(path + format);
    expect(text).toMatch(/reporter.*100\.00/);
    expect(text).toContain('ranked by the slice genre=news of T');
  }
  const [header, first] = (await site.call(`${path}csv`)).text
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(first[header.indexOf('T:genre=news median')]).toBe('100');
  expect(header).toContain('ranked by');
});

it('lists the largest significant gaps first, and corrects for the shown slices alone', async () => {
  const compare = (token?: string) => read(`compare?a=${ids.novelist}&b=${ids.reporter}`, token);
  const [open, all] = [await compare(teams[0]), await compare(ADMIN_TOKEN)];
  const gaps = ({ sliceGaps }: any) =>
    sliceGaps.map((gap: any) => [gap.value, +gap.difference.toFixed(2), gap.significant]);
  expect(gaps(open)).toEqual([
    ['fiction', 75, true],
    ['news', -50, true],
    ['a=b & <c>', -10, false],
  ]);
  expect(gaps(all)).toEqual([['secret', -96.55, true], ...gaps(open)]);
  expect(open.slices.T.genre.news.difference).toBe(-50);

  // These two are equal on the hidden slice, whose test then raises every other's factor by one.
  const twin = { 'T.tsv': missingByGenre(14, 4, 3, 0) };
  const { id } = await site.submit(teams[0], 'sliced', twin, { fields: { private: 'true' } });
  const pOfNews = async (token: string) =>
    (await read(`compare?a=${ids['all-round']}&b=${id}`, token)).slices.T.genre.news.p;
  expect((await pOfNews(teams[0])) / (await pOfNews(ADMIN_TOKEN))).toBeCloseTo(3 / 4, 9);

  expect((await site.cli(undefined, 'compare', ids.novelist, ids.reporter)).stdout).toMatch(
    /T:genre=fiction +75\.00 .* significant\nT:genre=news +-50\.00[^]*apart on 2 of 3 slices/,
  );
});

it('tells nobody but organisers of a small slice, even after they asked for it', async () => {
  const sort = 'sort=genre=secret';
  expect(rows(await board(sort, ADMIN_TOKEN))[0]).toEqual([1, 'all-round', 100]);
  const listed = await read('benchmarks/sliced/leaderboard/slices', ADMIN_TOKEN);
  expect(listed.slices).toHaveLength(4);

  for (const token of [undefined, teams[0]]) {
    const refusal = await board(sort, token);
    expect(refusal).toMatchObject({ status: 400, detail: expect.stringContaining('genre=news') });
    expect(refusal.detail).toBe((await board('sort=genre=unknown', token)).detail);
    for (const path of [
      '',
      '/manifest',
      '/submissions',
      '/leaderboard?entries=all',
      '/leaderboard/slices',
      '/leaderboard/history',
      '/leaderboard/export?format=json&sort=genre=news',
      `/leaderboard/export?format=csv&${sort}`,
    ]) {
      expect((await site.call(`benchmarks/sliced${path}`, { token })).text).not.toContain('secret');
    }
  }
  const folder = join(temporaryFolder(), 'static');
  expect((await site.cli(ADMIN_TOKEN, 'export', 'sliced', folder)).code).toBe(0);
  expect(contentsOf(folder).join()).not.toContain('secret');
});

it('ranks a slice again when an entry comes or goes', async () => {
  const leaders = async () => rows(await board('sort=genre=fiction')).map(([, name]) => name);
  const files = { 'T.tsv': missingByGenre(9, 2, 9, 9) };
  const { id } = await site.submit(teams[1], 'sliced', files, { fields: { name: 'new' } });
  expect(await leaders()).toEqual(['novelist', 'new', 'second']);
  await site.cli(teams[1], 'entry', 'withdraw', id, '--yes');
  expect(await leaders()).toEqual(['novelist', 'second', 'reporter']);
});

it('asks which task is meant, and ranks only the entries that have it', async () => {
  const tasks = [slicedTask('T'), { ...slicedTask('U'), weight: 0, optional: true }];
  await site.push(definition('two', { tasks }), slicedGold);
  const file = missingByGenre(6, 0, 0, 0);
  await site.submit(teams[0], 'two', { 'T.tsv': missingByGenre(0, 0, 0, 0) });
  await site.submit(teams[1], 'two', { 'T.tsv': file, 'U.tsv': file });
  expect((await site.board('two', '?sort=genre=news')).detail).toMatch(
    /several tasks .*slice:T:genre=news.*slice:U:genre=news/,
  );
  expect(rows(await site.board('two', '?sort=U:genre=news'))).toEqual([[1, 'entry', 90]]);
});

it('withholds slices under blind, after the reveal too', async () => {
  await site.push(definition('blind', { feedback: 'blind' }), slicedGold);
  const { id } = await site.submit(teams[0], 'blind', { 'T.tsv': missingByGenre(6, 0, 0, 0) });
  await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'blind');
  for (const token of [teams[0], ADMIN_TOKEN]) {
    const { result } = await read(`submissions/${id}`, token);
    expect(Object.keys(result.tasks.T)).toEqual(['score', 'metrics']);
    const comparison = await read(`compare?a=${id}&b=${id}`, token);
    expect(comparison.difference).toBe(0);
    expect(JSON.stringify(comparison)).not.toMatch(/slice/);
    expect(await read('benchmarks/blind/leaderboard/slices', token)).toEqual({ slices: [] });
    expect((await read('benchmarks/blind/leaderboard?sort=genre=news', token)).status).toBe(400);
  }
  const unsealed = 'benchmarks/blind/leaderboard?sort=genre=news&sealed=true';
  expect(rows(await read(unsealed, ADMIN_TOKEN))).toEqual([[1, 'entry', 90]]);
});

it('stores more slices than one statement takes, whatever their names', async () => {
  // Characters of three bytes that do not repeat, so that the name cannot be compressed.
  const long = Array.from({ length: 200 }, (_, at) => String.fromCharCode(0x4e00 + 97 * at));
  const values = ['__proto__', long.join(''), ...Array.from({ length: 498 }, (_, at) => `v${at}`)];
  const lines = [...values, ...values].map((value, row) => `${row}\tyes\t${value}\n`);
  const gold = { 'gold.tsv': `index\tlabel\tgenre\n${lines.join('')}` };
  const names = ['T', 'U', 'V'];
  const pushed = await site.push(definition('many', { tasks: names.map(slicedTask) }), gold);
  expect(pushed.problems).toEqual([]);
  const file = `index\tprediction\n${lines.map((_, row) => `${row}\tyes\n`).join('')}`;
  const files = Object.fromEntries(names.map((name) => [`${name}.tsv`, file]));
  const { id, result } = await site.submit(teams[0], 'many', files);
  expect(result.tasks.V).not.toHaveProperty('slices');
  const { tasks } = (await read(`submissions/${id}`, ADMIN_TOKEN)).result;
  expect(Object.keys(tasks.V.slices.genre).sort()).toEqual(values.toSorted());
});

it('shows all slices offline', async () => {
  const folder = folderOf({
    'benchmark.yaml': JSON.stringify(definition('offline')),
    ...slicedGold,
    'a/T.tsv': missingByGenre(...MISSES.novelist),
    'b/T.tsv': missingByGenre(...MISSES.reporter),
  });
  const [a, b] = [join(folder, 'a'), join(folder, 'b')];
  expect((await site.cli(undefined, 'score', a, '--benchmark', folder)).stdout).toMatch(
    /^T:genre=secret +29 +0\.00 /m,
  );
  expect((await site.cli(undefined, 'compare', a, b, '--benchmark', folder)).stdout).toMatch(
    /^Slice .*\nT:genre=secret +-96\.55/,
  );
});
