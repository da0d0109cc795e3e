import { normaliser } from './support/normaliser.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { missing, PUBLIC_ROWS, splitGold, splitTask } from './support/split-task.js';

const QUERIES = [
  '',
  'entries=all',
  'sort=mean',
  'sort=A&entries=all',
  'sort=genre=rare',
  'frontier=steps',
  'search=a&only=teams',
  'basis=public',
  'basis=private',
  'basis=all',
  'sealed=true',
  'version=1',
  'version=2',
];

let site: Site;
let teams: string[];
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  teams = [];
  for (const name of ['A', 'B', 'C', 'D', 'E']) teams.push(await site.user(name));
});

/** Runs a benchmark, with a correction, and returns all that non-organisers were told before and after its reveal. */
async function run(feedback: string, isFlipped: (row: number) => boolean) {
  const slug = feedback;
  const normalise = normaliser();
  const told: string[] = [];
  // A row whose label is flipped is in another slice too.
  const genreOf = (row: number) =>
    isFlipped(row) ? ['rare', 'other'][row % 2] : row % 10 === 0 ? 'rare' : 'common';
  const definition = {
    slug,
    title: 'Hidden',
    feedback,
    seeds: 2,
    final: 'best',
    tasks: [{ ...splitTask('A'), columns: { split: 'split', slices: ['genre'] } }],
  };
  expect(
    (await site.push(definition, { 'A.tsv': splitGold(isFlipped, genreOf) })).problems,
  ).toEqual([]);

  const ids: string[] = [];
  const enter = async (token: string, inPublic: number, inPrivate: number) => {
    const files = {
      'seed-1/A.tsv': missing(inPublic, inPrivate),
      'seed-2/A.tsv': missing(inPublic + 1, inPrivate + 9),
    };
    const submission = await site.submit(token, slug, files, {
      fields: { steps: String(inPrivate) },
    });
    told.push(normalise(JSON.stringify(submission)));
    ids.push(submission.id);
  };
  // Two entries tie on the public rows, and two belong to the same team.
  await enter(teams[0], 5, 100);
  await enter(teams[0], 7, 0);
  for (const [at, token] of teams.slice(1).entries()) await enter(token, 5 + 2 * at, 30 * at);
  await site.push(definition, {
    'A.tsv': splitGold((row) => isFlipped(row) !== (row === 1 || row === 150), genreOf),
  });
  await site.cli(ADMIN_TOKEN, 'benchmark', 'switch', slug, '2');
  const leakage = `benchmarks/${slug}/versions/2/leakage`;
  await site.call(leakage, { token: ADMIN_TOKEN, method: 'POST' });
  await site.call(`${leakage}?wait=60`, { token: ADMIN_TOKEN });
  await site.call(`${leakage}/published`, {
    token: ADMIN_TOKEN,
    method: 'PUT',
    json: { published: true },
  });
  // Reading the board waits for the rerank. Reading the list of benchmarks would not.
  await site.board(slug);

  const { paths } = (await site.call('/api/openapi.json')).body;
  const routes = Object.entries<object>(paths)
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    )
    // Skip the routes about accounts. Withdraw last, since that removes the entry.
    .filter(([, path]) => !/auth|users|tokens|rosters/.test(path))
    .sort(([, a], [, b]) => Number(a.endsWith('withdrawal')) - Number(b.endsWith('withdrawal')));
  const entriesFor = (path: string) => {
    if (path.includes('/compare')) return `&a=${ids[0]}&b=${ids[2]}`;
    if (!path.includes('/table')) return '';
    const spread = path.endsWith('/export') ? 'interval' : 'sd';
    return `&entry=${ids[0]}&entry=${ids[2]}&baseline=${ids[2]}&spread=${spread}&metrics=all&decimals=9`;
  };
  for (const [method, path] of routes) {
    const filled = path
      .replace('{slug}', slug)
      .replace('{id}', ids[0])
      .replace(/\{\w+\}/g, '2');
    // The CSV of a table or a comparison has every digit that its other formats have.
    const exported = entriesFor(path) ? ['csv'] : ['csv', 'json', 'markdown', 'latex', 'html'];
    const formats = path.endsWith('/export')
      ? exported.map((name) => `&format=${name}`)
      : [path.endsWith('/costs') ? '&budget=steps' : ''];
    const takesQueries =
      method === 'GET' &&
      /leaderboard|overview|compare|table|place|submissions(\/\{id\})?$/.test(path);
    for (const token of [undefined, teams[0], teams[1]]) {
      for (const query of takesQueries
        ? QUERIES.flatMap((one) => formats.map((format) => one + format))
        : ['']) {
        const pair = entriesFor(path);
        const json = method === 'GET' ? undefined : {};
        const { status, text } = await site.call(`${filled}?${query}${pair}`, {
          token,
          method,
          json,
        });
        expect(status).toBeLessThan(500);
        told.push(`${method} ${path} ${query} ${status} ${normalise(text)}`);
      }
    }
  }

  await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', slug);
  const revealed = (await site.board(slug)).entries.map(({ score }: any) => score.median);
  await site.call(`benchmarks/${slug}?confirm=${slug}`, { token: ADMIN_TOKEN, method: 'DELETE' });
  return { told, revealed };
}

it.each([
  ['sealed', (row: number) => row >= PUBLIC_ROWS, /"median":90\.8/],
  ['blind', () => true, /"sealed":true/],
])(
  'tells non-organisers the same under %s when every hidden label changes',
  async (feedback, isHidden, sign) => {
    const first = await run(feedback, () => false);
    const second = await run(feedback, isHidden);
    expect(first.told.join()).toMatch(sign);
    for (const route of ['overview', 'history', 'slices', 'costs', 'place', 'badge.svg'])
      expect(first.told).toContainEqual(
        expect.stringContaining(`/${route} ${route === 'costs' ? '&budget=steps' : ''} 200 `),
      );
    expect(first.told).toContainEqual(expect.stringMatching(/\/leakage {2}200 .*"testRows"/));
    for (const route of ['table', 'table/export', 'compare/export']) {
      const status = feedback === 'blind' ? 409 : 200;
      expect(first.told).toContainEqual(expect.stringMatching(`/${route} \\S* ${status} `));
    }
    expect(second.told).toEqual(first.told);
    expect(first.revealed).toHaveLength(5);
    expect(second.revealed).not.toEqual(first.revealed);
    expect(site.output).not.toMatch(/median|accuracy/);
  },
  // It asks every route many times, twice over.
  240_000,
);

it('tells non-organisers the same under full when the small slices change', async () => {
  const told = async (small: (row: number) => string) => {
    const task = { ...splitTask('A'), columns: { slices: ['genre'] } };
    const gold = splitGold(undefined, (row) => (row < 50 ? small(row) : `large ${row % 2}`));
    const definition = { slug: 'small', title: 'Small', feedback: 'full', tasks: [task] };
    await site.push(definition, { 'A.tsv': gold });
    const a = await site.submit(teams[0], 'small', { 'A.tsv': missing(5, 20) });
    const b = await site.submit(teams[1], 'small', { 'A.tsv': missing(40, 2) });
    const sorts = ['median', 'genre=large 0', 'genre=small 0', 'genre=tiny 4'];
    const paths = [
      `submissions/${a.id}`,
      `compare?a=${a.id}&b=${b.id}`,
      `compare/export?a=${a.id}&b=${b.id}&format=csv`,
      ...['', '/manifest', '/submissions', '/leaderboard/slices']
        .concat(sorts.map((sort) => `/leaderboard?sort=${sort}`))
        .concat(sorts.map((sort) => `/leaderboard/export?format=csv&sort=${sort}`))
        .map((path) => `benchmarks/small${path}`),
    ];
    const [normalise, replies] = [normaliser(), [] as string[]];
    for (const path of paths) {
      // An organiser asks first, in case a reply is kept for the next reader.
      await site.call(path, { token: ADMIN_TOKEN });
      for (const token of [undefined, teams[0]])
        replies.push(normalise((await site.call(path, { token })).text));
    }
    await site.call('benchmarks/small?confirm=small', { token: ADMIN_TOKEN, method: 'DELETE' });
    return replies;
  };
  const first = await told((row) => `small ${row % 2}`);
  expect(first[0]).toContain('"large 0"');
  expect(await told((row) => `tiny ${row % 5}`)).toEqual(first);
});

it('lets an organiser look at sealed scores, and records it', async () => {
  await site.push(
    { slug: 'look', title: 'Look', feedback: 'blind', tasks: [splitTask('A')] } as any,
    { 'A.tsv': splitGold() },
  );
  const { id, status, result } = await site.submit(teams[0], 'look', { 'A.tsv': missing(10, 10) });
  expect([status, result]).toEqual(['scored', null]);
  const read = async (path: string) => (await site.call(path, { token: ADMIN_TOKEN })).body;
  expect((await read(`submissions/${id}`)).result).toBeNull();
  expect((await read(`submissions/${id}?sealed=true`)).result.score.seeds).toEqual([90]);
  expect((await read('benchmarks/look/leaderboard?sealed=true')).entries[0].score.median).toBe(90);
  const { events } = await read('benchmarks/look/audit-log');
  expect(events.filter(({ action }: any) => action === 'sealed-scores-read')).toHaveLength(2);
});

it('moves no row between the parts of a keyed split when labels are corrected', async () => {
  const task = { ...splitTask('A'), columns: {} };
  const definition = { slug: 'keyed', title: 'Keyed', feedback: 'sealed', tasks: [task] };
  await site.push(definition, { 'A.tsv': splitGold() });
  const { id } = await site.submit(teams[0], 'keyed', { 'A.tsv': missing(23, 41) });
  await site.push(definition, { 'A.tsv': splitGold(() => true) });
  await site.cli(ADMIN_TOKEN, 'benchmark', 'switch', 'keyed', '2');
  const privateScore = async (version: number) =>
    (await site.call(`submissions/${id}?sealed=true&version=${version}`, { token: ADMIN_TOKEN }))
      .body.result.score.median;
  // With every label flipped, the same rows give exactly the complement.
  expect((await privateScore(1)) + (await privateScore(2))).toBeCloseTo(100, 9);
});

it('refuses a phase that would show what another still seals, and a change of policy', async () => {
  const base = { slug: 'window', title: 'Window', feedback: 'sealed', tasks: [splitTask('A')] };
  const gold = { 'A.tsv': splitGold() };
  const two = { ...base, phases: [{ name: 'main' }, { name: 'practice', feedback: 'full' }] };
  await site.push(base, gold);
  await site.submit(teams[0], 'window', { 'A.tsv': missing(1, 1) });
  expect((await site.push(two, gold)).status).toBe('rejected');
  expect((await site.push({ ...base, feedback: 'full' } as any, gold)).problems).toMatchObject([
    { code: 'has-entries' },
  ]);
  // Pushing new labels must not unseal the live ones.
  const fresh = { ...gold, 'B.tsv': splitGold((row) => row % 3 === 0) };
  const onFresh = { tasks: [{ name: 'A', gold: 'B.tsv' }] };
  const moved = { ...two, phases: [{ ...two.phases[0], ...onFresh }, two.phases[1]] };
  expect((await site.push(moved, fresh)).problems).toMatchObject([{ code: 'shared-labels' }]);

  await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'window');
  expect((await site.push(two, gold)).status).toBe('imported');
  const renewed = { ...two, tasks: [splitTask('A', 'B.tsv')] };
  expect((await site.push(renewed, fresh)).problems).toMatchObject([{ code: 'shared-labels' }]);
});

it('lets no team pick its final by revealed scores, and shows a later baseline', async () => {
  const definition = { slug: 'again', title: 'Again', feedback: 'blind', tasks: [splitTask('A')] };
  await site.push(definition, { 'A.tsv': splitGold() });
  const enter = (token: string, name: string, wrong: number, query = '') =>
    site.submit(token, 'again', { 'A.tsv': missing(0, wrong) }, { query, fields: { name } });
  const [lucky, last] = [await enter(teams[0], 'lucky', 2), await enter(teams[0], 'last', 60)];
  const reveal = () => site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'again', '--entries', 'all');
  const names = async (query = '') =>
    (await site.board('again', query)).entries.map(({ name }: any) => name);
  await reveal();
  await enter(ADMIN_TOKEN, 'baseline', 100, '?baseline=true');
  expect([await names(), await names('?entries=all')]).toEqual([
    ['last', 'baseline'],
    ['lucky', 'last', 'baseline'],
  ]);

  expect((await site.cli(teams[0], 'entry', 'set', lucky.id, '--final')).code).toBe(1);
  await site.cli(teams[0], 'entry', 'withdraw', last.id, '--yes');
  await reveal();
  expect(await names()).toEqual(['baseline']);
});
