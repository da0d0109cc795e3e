import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { column, folderOf } from './support/files.js';
import { pets, pushPets } from './support/pets.js';
import { eventually, holdout } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

const ROWS = 1000;
const label = (row: number, isWrong = false) => ((row % 2 === 0) === isWrong ? 'no' : 'yes');
const rows = Array.from({ length: ROWS }, (_, row) => row);
const task = (name: string) => ({
  name,
  type: 'classification',
  labels: ['no', 'yes'],
  metrics: 'accuracy',
  gold: 'gold.tsv',
});
const GOLD = {
  'gold.tsv': column(
    'label',
    rows.map((row) => label(row)),
  ),
};
const definition = {
  slug: 'two',
  title: 'Two',
  feedback: 'full',
  seeds: 3,
  tasks: ['A', 'B'].map(task),
};

/** Three seeds that get about these many rows wrong in each task, from row `first` on. */
function entry(wrong: { A: number; B: number }, first = 0, seedStep = 1) {
  const file = (count: number) =>
    column(
      'prediction',
      rows.map((row) => label(row, row >= first && row < first + count)),
    );
  return Object.fromEntries(
    [-1, 0, 1].flatMap((seed) =>
      Object.entries(wrong).map(([name, count]) => [
        `seed-${seed + 2}/${name}.tsv`,
        file(count + seed * seedStep),
      ]),
    ),
  );
}

const ENTRIES = {
  leader: [entry({ A: 100, B: 100 }), { parameters: '1.5B' }],
  'close behind': [entry({ A: 120, B: 90 }, 500), { parameters: '2e9' }],
  '=far_behind & co': [entry({ A: 300, B: 300 }), { parameters: '110M' }],
  'one run thrice': [entry({ A: 400, B: 400 }, 0, 0), {}],
} as const;

let site: Site;
const sent: Record<string, any> = {};
const compare = (a: string, b: string, token?: string) =>
  site.call(`compare?a=${a}&b=${b}`, { token });
const names = async (query: string) =>
  (await site.board('two', query)).entries.map(({ name }: any) => name);

beforeAll(async () => {
  site = await Site.create();
  expect((await site.push(definition, GOLD)).status).toBe('imported');
  for (const [name, [files, declared]] of Object.entries(ENTRIES).reverse()) {
    const token = await site.user();
    sent[name] = await site.submit(token, 'two', files, { fields: { name, ...declared } });
    if (name !== 'leader') continue;
    sent.copy = await site.submit(token, 'two', files, { fields: { private: 'true' } });
  }
});

it("gives a task about Wilson's interval, and the same submission the same one", () => {
  // Wilson's 95% interval for 900 of 1,000 is 87.98 to 91.71. The seeds add little here.
  const [low, high] = sent.leader.result.tasks.A.score.interval;
  expect(Math.abs(low - 87.98)).toBeLessThan(0.3);
  expect(Math.abs(high - 91.71)).toBeLessThan(0.3);
  expect(sent.copy.result).toEqual(sent.leader.result);
});

it('gives overlapping rank ranges to entries that luck could swap', async () => {
  const { entries, resolution } = await site.board('two');
  expect(entries.map(({ name, rank, rankRange }: any) => [name, rank, rankRange])).toEqual([
    ['leader', 1, [1, 2]],
    ['close behind', 2, [1, 2]],
    ['=far_behind & co', 3, [3, 3]],
    ['one run thrice', 4, null],
  ]);
  expect(entries.map(({ teamSubmissions }: any) => teamSubmissions)).toEqual([2, 1, 1, 1]);
  expect(resolution).toMatchObject({ saturated: null, detectableGap: expect.any(Number) });
  expect(sent['one run thrice'].result.score.seedVarianceIncluded).toBe(false);
});

it('ranks by the mean, by a task, and by budget', async () => {
  expect((await names('?sort=mean'))[0]).toBe('leader');
  expect((await names('?sort=B')).slice(0, 2)).toEqual(['close behind', 'leader']);
  expect(await names('?frontier=parameters')).toEqual(['leader', '=far_behind & co']);
  expect(await names('?frontier=flops')).toEqual([]);
  expect((await site.board('two', '?sort=C')).detail).toMatch(/"A", "B"/);
  expect(sent.leader.declared).toEqual({ parameters: 1.5e9 });
});

describe('comparing', () => {
  it('tells a real gap from noise, as A minus B', async () => {
    const close = (await compare(sent['close behind'].id, sent.leader.id)).body;
    expect(close).toMatchObject({ difference: expect.closeTo(-0.5, 9), significant: false });
    expect(close.tasks.B.difference).toBeCloseTo(1, 9);
    const far = await site.cli(undefined, 'compare', sent.leader.id, sent['=far_behind & co'].id);
    expect(far.stdout).toMatch(/Score +20\.00 .* <0\.001 +significant/);
  });

  it('gives p = 1 for identical submissions, to those who may see both', async () => {
    expect((await compare(sent.leader.id, sent.copy.id)).status).toBe(404);
    const { body } = await compare(sent.leader.id, sent.copy.id, ADMIN_TOKEN);
    expect(body).toMatchObject({ difference: 0, p: 1, significant: false });
  });

  it('refuses entries of different test sets, and ones without a score', async () => {
    await pushPets(site, 'pets');
    const other = await site.submit(ADMIN_TOKEN, 'pets', pets(5));
    const rejected = await site.submit(ADMIN_TOKEN, 'two', pets(5));
    expect((await compare(sent.leader.id, other.id)).body.code).toBe('different-test-sets');
    expect((await compare(sent.leader.id, rejected.id, ADMIN_TOKEN)).body.code).toBe('not-scored');
    expect(other.warnings).toContainEqual(expect.objectContaining({ code: 'few-examples' }));
  });

  it('works on two paths with no server', async () => {
    const benchmark = folderOf({ 'benchmark.yaml': JSON.stringify(definition), ...GOLD });
    const paths = [ENTRIES.leader[0], ENTRIES['=far_behind & co'][0]].map(folderOf);
    const { json } = await holdout(['compare', ...paths, '--benchmark', benchmark, '--json']);
    expect(json).toMatchObject({ difference: expect.closeTo(20, 9), significant: true });
    const scored = await holdout(['score', paths[0], '--benchmark', benchmark, '--json']);
    expect(scored.stdout).not.toMatch(/replicates|spreads/);
  });
});

describe('exports', () => {
  const exported = async (format: string) =>
    (await site.cli(undefined, 'board', 'two', '--format', format)).stdout;

  it('as CSV hold intervals and signatures, and no formula', async () => {
    const table: any[] = parse(await exported('csv'), { columns: true });
    expect(table[0]).toMatchObject({
      entry: 'leader',
      'median low': String(sent.leader.result.score.interval[0]),
      'A signature': 'accuracy|version:1',
      parameters: '1500000000',
    });
    expect(table[2].entry).toBe("'=far_behind & co");
  });

  it('as Markdown and LaTeX are escaped', async () => {
    expect(await exported('markdown')).toMatch(
      /\| 1 \| 1–2 \| leader .*\| 90\.00 \| \[8\d\.\d\d, /,
    );
    expect(await exported('latex')).toMatch(
      /=far\\_behind \\& co[^]*noindent A: accuracy\\textbar\{\}version:1/,
    );
  });

  it('as JSON are the board', async () => {
    expect(JSON.parse(await exported('json'))).toEqual(await site.board('two'));
  });
});

it('takes what an entry declares from the command line, and only links to the web', async () => {
  await pushPets(site, 'declaring');
  const file = join(folderOf(pets(5)), 'pets.tsv');
  const submit = (...flags: string[]) =>
    site.cli(ADMIN_TOKEN, 'submit', 'declaring', file, '--name', 'a', '--json', ...flags);
  const flags = ['--flops', '6.4e19', '--code-url', 'https://example.org/a'];
  expect((await submit(...flags, '--test-set-guided-choices', 'false')).json.declared).toEqual({
    flops: 6.4e19,
    codeUrl: 'https://example.org/a',
    testSetGuidedChoices: false,
  });
  const { detail } = (await submit('--paper-url', 'javascript:alert(1)', '--steps', '1,000')).json;
  expect(detail).toMatch(/steps: must be a number.*paperUrl: must be an http/);
});

it('marks the entries whose training cut-off is later than the publication of the inputs', async () => {
  const canary = 'a canary of the tests, and of nothing else';
  await pushPets(site, 'dated', { inputsPublished: '2026-03-15', canary });
  expect((await site.call('benchmarks/dated')).body.canary).toBe(canary);
  const upload = (name: string, right: number) =>
    site.upload(ADMIN_TOKEN, 'dated', pets(right), { fields: { name, trainingCutoff: name } });
  const cutoffs = { '2026-03-16': true, '2026-03': true, '2026-03-15': false, '2026-02': false };
  for (const [at, cutoff] of Object.keys(cutoffs).entries()) {
    await site.final((await upload(cutoff, at + 1)).body.id);
  }
  const { entries } = await site.board('dated', '?entries=all');
  expect(Object.fromEntries(entries.map((one: any) => [one.name, one.trainedAfterInputs]))).toEqual(
    cutoffs,
  );
  expect((await site.cli(undefined, 'board', 'dated', '--entries', 'all')).stdout).toMatch(
    /2026-03 †[^]*† .* after 2026-03-15/,
  );
  for (const unclear of ['03/04/2026', '2026-02-30', '2026']) {
    expect((await upload(unclear, 5)).body.detail).toMatch(
      /trainingCutoff: must be a day or a month/,
    );
  }

  await pushPets(site, 'opening', { opens: '2026-01-31T23:30:00-12:00' });
  expect((await site.board('opening')).inputsPublished).toBe('2026-02-01');
});

it('calls a benchmark saturated when five teams crowd its ceiling', async () => {
  const crowded = { ...definition, slug: 'crowded' };
  await site.push(crowded, GOLD);
  for (let team = 0; team < 5; team++) {
    await site.submit(await site.user(), 'crowded', entry({ A: 40 + team, B: 40 }, team * 100));
  }
  const flags = { topUnresolved: true, nearCeiling: false, saturated: false };
  expect((await site.board('crowded')).resolution).toMatchObject(flags);

  await site.push({ ...crowded, ceiling: 96 } as typeof crowded, GOLD);
  await eventually(async () => (await site.board('crowded')).resolution.saturated);
  expect((await site.call('benchmarks/crowded')).body.boards[0].resolution.saturated).toBe(true);
});

it('gives ranges to entries that arrive below the 32 leaders', async () => {
  const submit = async (slug: string, wrong: number) =>
    site.submit(ADMIN_TOKEN, slug, { 'A.tsv': entry({ A: wrong, B: 0 }, wrong)['seed-2/A.tsv'] });
  await site.push({ ...definition, slug: 'long', seeds: 1, tasks: [task('A')] } as any, GOLD);
  const ranges = async () =>
    (await site.board('long', '?entries=all')).entries.map(({ rankRange }: any) => rankRange);
  for (let place = 0; place < 36; place++) await submit('long', 100 + 10 * place);
  const kept = await ranges();
  expect(kept).toHaveLength(36);
  for (const [place, [best, worst]] of kept.entries()) {
    // Each entry is a point behind the last, and a paired gap needs two to five points.
    expect(place + 1 - best).toBeLessThanOrEqual(8);
    expect(worst - best).toBeGreaterThanOrEqual(2);
  }
});

it('marks an unreliable interval wherever it is shown, also on a rounded board', async () => {
  // In each part, 2 classes are common and 40 have two examples each.
  const classOf = (row: number) => `c${row % 200 < 80 ? 2 + (row % 40) : row % 2}`;
  const some = rows.slice(0, 400);
  const lines = some.map((row) => `${row}\t${classOf(row)}\t${row < 200 ? 'public' : 'private'}\n`);
  const labels = [...new Set(some.map(classOf))];
  const rare = { ...task('A'), labels, metrics: 'macro-f1', columns: { split: 'split' } };
  const sealed = { slug: 'rare', title: 'Rare', feedback: 'sealed', tasks: [rare] };
  await site.push(sealed, { 'gold.tsv': `index\tlabel\tsplit\n${lines.join('')}` });
  const enter = async (step: number) =>
    site.submit(await site.user(), 'rare', {
      'A.tsv': column(
        'prediction',
        some.map((row) => (row % step === 0 ? 'c1' : classOf(row))),
      ),
    });
  const [a, b] = [await enter(3), await enter(7)];
  const mark = a.result.score.intervalUnreliable;
  expect(mark).toEqual({ reason: 'rare-classes', message: expect.any(String) });
  expect(a.warnings).toEqual([]);

  const read = (path: string) => site.call(`benchmarks/rare/${path}`);
  const marked = { intervalUnreliable: mark };
  expect((await site.board('rare')).entries[1]).toMatchObject({
    score: marked,
    tasks: { A: { score: marked } },
  });
  expect((await read('overview')).body.rows[1].tracks.main.score).toMatchObject(marked);
  expect((await compare(a.id, b.id)).body).toMatchObject({ ...marked, tasks: { A: marked } });
  const [header, , row] = parse((await read('leaderboard/export?format=csv')).text, { bom: true });
  const at = header.indexOf('filter');
  expect([header, row].map((cells) => cells.slice(at, at + 3))).toEqual([
    ['filter', 'interval unreliable', 'A interval unreliable'],
    ['', mark.reason, mark.reason],
  ]);
  expect((await read('leaderboard/export?format=html')).text).toMatch(
    /unreliable interval.*Unreliable interval: /s,
  );
  for (const args of [
    ['board', 'rare'],
    ['compare', a.id, b.id],
  ]) {
    const { stdout } = await site.cli(undefined, ...args);
    expect(stdout).toMatch(/‡ \[.*\n‡ Unreliable interval/s);
    expect(stdout).toContain(mark.message);
  }
  expect(JSON.stringify(await site.board('two'))).not.toContain('intervalUnreliable');
});
