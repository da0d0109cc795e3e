import { column, contentsOf, folderOf } from './support/files.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from './support/pets.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

const otherLabels = { 'pets.tsv': PETS_GOLD['pets.tsv'].replace('cat', 'dog') };

describe('pushing', () => {
  it('publishes the tasks and rules', async () => {
    await pushPets(site, 'published', { quota: { perDay: 2 } });
    expect((await site.call('benchmarks')).body.benchmarks).toMatchObject([{ slug: 'published' }]);
    expect((await site.call('benchmarks/published')).body).toMatchObject({
      title: 'Pets',
      phases: [
        {
          name: 'main',
          version: 1,
          quota: { perDay: 2 },
          tasks: [{ size: 10 }],
          tracks: [{ name: 'main', tasks: ['pets'] }],
        },
      ],
    });
  });

  it('makes a version only when the labels change', async () => {
    await pushPets(site, 'versions');
    const resaved = { 'pets.tsv': PETS_GOLD['pets.tsv'].replaceAll('\n', '\r\n') };
    const renamed = await site.push(petsDefinition('versions', { title: 'New' }), resaved);
    expect(renamed.versions).toEqual([{ phase: 'main', version: 1, isNew: false, isLive: true }]);
    expect((await site.call('benchmarks/versions')).body.title).toBe('New');

    const corrected = await site.push(petsDefinition('versions'), otherLabels);
    expect(corrected.versions).toEqual([{ phase: 'main', version: 2, isNew: true, isLive: true }]);
    const { result } = await site.submit(ADMIN_TOKEN, 'versions', pets(10));
    expect([result.version, result.score.median]).toEqual([2, 90]);
  });

  it('changes nothing when any part of it is bad', async () => {
    await pushPets(site, 'entered');
    await site.submit(ADMIN_TOKEN, 'entered', pets(10));
    const renamed = petsDefinition('entered', { title: 'New', phases: [{ name: 'other' }] });
    const pushed = await site.push(renamed, otherLabels);
    expect(pushed).toMatchObject({ status: 'rejected', problems: [{ code: 'has-entries' }] });
    expect((await site.call('benchmarks/entered')).body.title).toBe('Pets');
    expect((await site.board('entered')).total).toBe(1);
  });

  it('names the key and line of a wrong definition, in the command and on the server', async () => {
    const definition = 'slug: wrong\ntitle: Wrong\nfeedback: full\nseds: 5\npreset: glue-dev-8\n';
    const problem = expect.objectContaining({ line: 4, message: expect.stringMatching(/seds/) });
    const folder = folderOf({ 'benchmark.yaml': definition });
    const { code, json } = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder, '--json');
    expect([code, json.problems]).toEqual([1, expect.arrayContaining([problem])]);
    const request = { token: ADMIN_TOKEN, body: form({ definition }, PETS_GOLD) };
    const { status, body } = await site.call('benchmarks/wrong/imports', request);
    expect([status, body.problems]).toEqual([422, expect.arrayContaining([problem])]);
  });

  it('takes gold files whose names need escaping', async () => {
    const definition = petsDefinition('odd-names');
    definition.tasks[0].gold = 'étiquettes 100%/a "b".tsv';
    const folder = folderOf({
      'benchmark.yaml': JSON.stringify(definition),
      [definition.tasks[0].gold]: PETS_GOLD['pets.tsv'],
    });
    expect((await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder)).stdout).toContain(
      'is pushed',
    );
  });

  it('is for admins', async () => {
    const push = async (token?: string) =>
      (await site.call('benchmarks/x/imports', { token, body: form({}, {}) })).body.code;
    expect([await push(), await push('wrong'), await push(await site.user())]).toEqual([
      'token-required',
      'invalid-token',
      'forbidden',
    ]);
  });
});

it('keeps hidden labels out of replies, logs and the data folder', async () => {
  const labels = [3.14159265, 2.71828182, 1.41421356];
  const task = { name: 'sts', type: 'regression', metrics: ['pearson'], gold: 'sts.tsv' };
  const definition = petsDefinition('hidden', { tasks: [task] });
  const broken = await site.push(definition, { 'sts.tsv': column('label', ['1.73205080x', 1, 2]) });
  expect(broken).toMatchObject({ status: 'rejected', problems: [{ file: 'sts.tsv', line: 2 }] });
  expect((await site.call('benchmarks/hidden')).status).toBe(404);

  const replies = [
    broken,
    await site.push(definition, { 'sts.tsv': column('label', labels) }),
    await site.submit(ADMIN_TOKEN, 'hidden', { 'sts.tsv': column('prediction', [3, 1, 2]) }),
    await site.call('benchmarks/hidden', { token: ADMIN_TOKEN }),
    await site.board('hidden'),
  ];
  expect(replies[2].status).toBe('scored');
  const stored = contentsOf(site.env.HOLDOUT_DATA!);
  const everything = [...stored, Buffer.from(JSON.stringify(replies) + site.output)];
  const traces = [...labels, 1.7320508].flatMap((label) => [
    Buffer.from(String(label)),
    Buffer.from(Float64Array.of(label).buffer),
  ]);
  expect(traces.filter((trace) => everything.some((bytes) => bytes.includes(trace)))).toEqual([]);
  expect(site.output).not.toContain(ADMIN_TOKEN);
});

describe('the leaderboard', () => {
  const rows = async (query?: string) =>
    (await site.board('board', query)).entries.map(({ rank, name }: any) => `${rank} ${name}`);

  beforeAll(async () => {
    await pushPets(site, 'board');
    expect(await site.board('board')).toMatchObject({ total: 0, entries: [] });
    const [a, b, c] = [await site.user('A'), await site.user('B'), await site.user('C')];
    const enter = (token: string, name: string, right: number, more = {}) =>
      site.submit(token, 'board', pets(right), { fields: { name, ...more } });
    await enter(a, 'a-first', 6);
    await enter(b, 'b-only', 8);
    await enter(a, 'a-best', 8);
    await enter(c, 'c-private', 10, { private: 'true' });
    await enter(c, 'c-public', 7);
  });

  it("shows each team's best public entry, ties sharing a rank, the earlier first", async () => {
    expect(await rows()).toEqual(['1 b-only', '1 a-best', '3 c-public']);
  });

  it('shows every public entry on request, by page', async () => {
    expect(await rows('?entries=all&limit=2&offset=2')).toEqual(['3 c-public', '4 a-first']);
    expect(await site.board('board', '?entries=all&offset=9')).toMatchObject({
      total: 4,
      entries: [],
    });
  });

  it('has an ETag that holds until the board changes', async () => {
    const path = 'benchmarks/board/leaderboard';
    const headers = { 'if-none-match': (await site.call(path)).headers.get('etag')! };
    expect((await site.call(path, { headers })).status).toBe(304);
    await site.submit(ADMIN_TOKEN, 'board', pets(1));
    expect((await site.call(path, { headers })).status).toBe(200);
  });
});

it('creates a user from the command line, once', async () => {
  const create = (email: string) =>
    site.cli(ADMIN_TOKEN, 'user', 'create', email, '--name', 'Lab', '--json');
  const { token } = (await create('Lab@example.org')).json;
  expect((await site.call('me', { token })).body).toMatchObject({ email: 'lab@example.org' });
  expect(await create('lab@example.org')).toMatchObject({ code: 1, json: { code: 'email-taken' } });
});

it('describes itself', async () => {
  const { paths } = (await site.call('/api/openapi.json')).body;
  expect(Object.keys(paths)).toContain('/api/v1/benchmarks/{slug}/submissions');
  for (const path of ['/health', '/ready', '/api/docs']) {
    expect((await site.call(path)).status).toBe(200);
  }
  expect((await site.call('benchmarks/%zz')).body.code).toBe('invalid-request');
});
