import { column } from './support/files.js';
import { beyondRounding } from './support/rounding.js';
import { codesOf } from './support/shared-task.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

// With 5,000 rows, one is worth 0.02 points.
const rows = Array.from({ length: 5000 }, (_, row) => row);
const label = (row: number, isFlipped: boolean) => ((row % 2 === 0) === isFlipped ? 'no' : 'yes');
const goldOf = (flipped: number[]) =>
  `index\tlabel\tgenre\n${rows.map((row) => `${row}\t${label(row, flipped.includes(row))}\tgenre-${row % 3}\n`).join('')}`;

/** Two seeds, which miss the rows from `from` to `to`, and one of them 50 more. */
const missing = (from: number, to: number) =>
  Object.fromEntries(
    [0, 50].map((more, seed) => [
      `seed-${seed}/A.tsv`,
      column(
        'prediction',
        rows.map((row) => label(row, (row >= from && row < to) || row >= rows.length - more)),
      ),
    ]),
  );

const TASK = {
  name: 'A',
  type: 'classification',
  labels: ['no', 'yes'],
  metrics: 'accuracy',
  columns: { slices: ['genre'] },
  gold: 'A.tsv',
};

let site: Site;
let teams: string[];

/** Ada's second entry is a shade better than her first on some labels, and a shade worse on others. */
async function contest(slug: string, flipped: number[], keys = {}) {
  const definition = { slug, title: 'Rounded', feedback: 'rounded', seeds: 2, tasks: [TASK] };
  const pushed = await site.push({ ...definition, ...keys }, { 'A.tsv': goldOf(flipped) });
  expect(pushed.problems).toEqual([]);
  const ids: string[] = [];
  for (const [name, team, from, to] of [
    ['first', 0, 0, 500],
    ['second', 0, 500, 1000],
    ['rival', 1, 500, 999],
    ['weak', 2, 1000, 1701],
  ] as const) {
    const fields = { name, steps: String(to) };
    const entry = await site.submit(teams[team], slug, missing(from, to), { fields });
    expect([entry.status, beyondRounding(entry)]).toEqual(['scored', []]);
    ids.push(entry.id);
  }
  return ids;
}

let ids: string[];
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  teams = [await site.user('Ada'), await site.user('Bo'), await site.user('Cy')];
  ids = await contest('one', [0], { tasks: [{ ...TASK, report: ['macro-f1', 'mcc'] }] });
  await contest('other', [500]);
}, 120_000);

const read = async (path: string, token?: string) => (await site.call(path, { token })).body;
const placesOn = async (slug: string, query: string, token?: string) =>
  (await read(`benchmarks/${slug}/leaderboard?${query}`, token)).entries.map(
    ({ rank, name, score }: any) => [rank, name, Number(score.median.toFixed(6))],
  );

it('gives the same scores, order and best entries on labels whose scores round alike', async () => {
  const exact = async (slug: string) =>
    (await placesOn(slug, 'entries=all&sealed=true', ADMIN_TOKEN)).map((place: any) => place[2]);
  expect(await exact('one')).toEqual([89.52, 89.48, 89.5, 85.46]);
  expect(await exact('other')).toEqual([89.48, 89.52, 89.54, 85.46]);
  for (const slug of ['one', 'other']) {
    const all = [
      [1, 'first', 89.5],
      [1, 'second', 89.5],
      [1, 'rival', 89.5],
      [4, 'weak', 85.5],
    ];
    for (const sort of ['median', 'mean', 'A'])
      expect(await placesOn(slug, `entries=all&sort=${sort}`)).toEqual(all);
    expect(await placesOn(slug, '')).toEqual([all[0], all[2], [3, 'weak', 85.5]]);
    expect(await placesOn(slug, 'frontier=steps')).toEqual([all[0]]);
  }
});

it('tells non-organisers no further digit and no detail, on any route', async () => {
  const { paths } = await read('/api/openapi.json');
  const routes = Object.keys(paths).filter(
    (path) => paths[path].get && /\{slug\}|submissions|compare/.test(path),
  );
  const answered = new Set<string>();
  for (const route of routes) {
    const path = route
      .replace('{slug}', 'one')
      .replace('{id}', ids[0])
      .replace(/\{\w+\}/g, '1');
    const own = route.includes('/table')
      ? `entry=${ids[0]}&entry=${ids[3]}&baseline=${ids[3]}&spread=interval&metrics=all&decimals=9`
      : `a=${ids[0]}&b=${ids[3]}&budget=steps`;
    const formats = route.endsWith('/export') ? ['csv', 'json', 'markdown', 'latex'] : ['json'];
    for (const query of ['', 'sealed=true', 'basis=private', 'sort=genre=genre-1']) {
      for (const [format, token] of formats.flatMap((one) => [[one], [one, teams[0]]])) {
        const asked = `${path}?${own}&${query}&format=${format}`;
        const { status, body, text } = await site.call(asked, { token });
        expect(status).toBeLessThan(500);
        if (status !== 200) continue;
        answered.add(route.replace(/^.*\}\/|^\/api\/v1\//, ''));
        expect([asked, text.match(/genre-\d/)]).toEqual([asked, null]);
        // Every score and end of an interval here is above 1, and every p-value below.
        const long = text.replace(/\d\d:\d\d:[\d.]+Z/g, '').match(/(?<![\d.])[1-9]\d*\.\d\d+/g);
        expect([asked, long]).toEqual([asked, null]);
        const beyond = beyondRounding(body).filter((where) => !where.endsWith('.p'));
        expect([asked, beyond]).toEqual([asked, []]);
      }
    }
  }
  const expected = `leaderboard leaderboard/export leaderboard/history leaderboard/costs leaderboard/slices
    overview overview/export compare compare/export table table/export place badge.svg submissions`;
  expect([...answered]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
}, 120_000);

it('gives an organiser the details only on a read that is logged', async () => {
  const logged = async () =>
    (await read('benchmarks/one/audit-log?limit=200', ADMIN_TOKEN)).events.filter(
      ({ action }: any) => action === 'sealed-scores-read',
    ).length;
  const before = await logged();
  expect(beyondRounding(await read(`submissions/${ids[0]}`, ADMIN_TOKEN))).toEqual([]);
  const { result } = await read(`submissions/${ids[0]}?sealed=true`, ADMIN_TOKEN);
  expect(result.score.seeds).toEqual([expect.closeTo(90.02, 9), expect.closeTo(89.02, 9)]);
  expect(beyondRounding(result)).toEqual(
    expect.arrayContaining(['.score.median', '.tasks.A.slices']),
  );
  expect(Object.keys(result.tasks.A.slices.genre)).toHaveLength(3);
  const { stdout } = await site.cli(ADMIN_TOKEN, 'board', 'one', '--sealed');
  expect(stdout).toMatch(/89\.52.*Ranks go by the rounded ones/s);
  expect(await logged()).toBe(before + 2);
});

it('says that rounding only slows probing, and has nothing to reveal', async () => {
  for (const command of [['board'], ['benchmark', 'show']]) {
    const { stdout } = await site.cli(teams[0], ...command, 'one');
    expect(stdout).toContain('Rounding only slows probing');
    expect(stdout).not.toContain('Provisional');
  }
  const reveal = await site.call('benchmarks/one/reveals', { token: ADMIN_TOKEN, method: 'POST' });
  expect(reveal.body.code).toBe('nothing-sealed');
});

it('warns of a phase that undoes the rounding, and is refused beside one that seals', async () => {
  const beside = (feedback: string) => {
    const phases = [
      { name: 'main', feedback: 'rounded' },
      { name: 'other', feedback },
    ];
    const definition = { slug: 'two', title: 'Two', quota: { total: 1 }, tasks: [TASK], phases };
    return site.push(definition, { 'A.tsv': goldOf([]) });
  };
  expect(codesOf((await beside('blind')).problems)).toEqual(['shared-labels']);
  expect(codesOf((await beside('full')).warnings)).toEqual(['rounding-undone']);
  expect(codesOf((await beside('rounded')).warnings)).toEqual([]);
});
