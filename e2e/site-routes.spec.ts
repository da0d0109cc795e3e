import { execFileSync } from 'node:child_process';
import { refusal } from './support/accounts.js';
import { column } from './support/files.js';
import { pets, PETS_GOLD, petsDefinition } from './support/pets.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';
import { missing, splitGold, splitTask } from './support/split-task.js';
import { ADMIN, Contest, newPerson, type Person } from './support/teams.js';

const LINK = 'https://example.org/work';

let site: Site;
let contest: Contest;
let [ann, bob, cy]: Person[] = [];
const ids: Record<string, string> = {};

const read = async (path: string, caller?: { token: string }) =>
  (await site.call(path, { token: caller?.token })).body;
const names = (entries: { name: string }[]) => entries.map(({ name }) => name);
const badgeOf = async (id: string) =>
  /<title>(.*)<\/title>/.exec((await site.call(`submissions/${id}/badge.svg`)).text)[1];

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off', HOLDOUT_CONCURRENCY: '1' });
  [ann, bob, cy] = await Promise.all(
    ['Équipe Ann', 'Bob', 'Cy'].map((name) => newPerson(site, name)),
  );
  contest = await Contest.create(site, { title: 'Cats & <dogs>' });
  await contest.ok(cy, 'PATCH', 'team', { alias: 'Owls' });
  // In order of receipt. The score is ten times the number.
  for (const [{ token }, name, right, fields, query] of [
    [ADMIN, 'majority', 5, { steps: '1' }, '?baseline=true'],
    [ann, 'small', 7, { steps: '10', codeUrl: LINK }],
    [bob, 'tied 100%', 7, { steps: '20', paperUrl: LINK }],
    [cy, 'hidden', 10, { private: 'true', steps: '2' }],
    [cy, 'weak', 6, {}],
    [bob, 'masked', 9, { steps: '99', anonymous: 'true', codeUrl: LINK, paperUrl: LINK }],
  ] as const) {
    const options = { query, fields: { name, ...fields } };
    ids[name] = (await site.submit(token, contest.slug, pets(right), options)).id;
  }
});

describe('the board', () => {
  const all = (query: string) => site.board(contest.slug, `?entries=all&${query}`);

  it.each([
    ['search=', ['masked', 'small', 'tied 100%', 'weak', 'majority']],
    ['search=MA', ['masked', 'small', 'majority']],
    ['search=éQUIPE', ['small']],
    ['search=equipe', ['small']],
    ['search=e%CC%81quipe', ['small']],
    ['search=sm%C3%A1%C5%82l', ['small']],
    ['search=%25', ['tied 100%']],
    ['search=_', []],
    ['search=.%00[\\', []],
    ['search=bob', ['tied 100%']],
    ['search=anonym', ['masked']],
    ['search=owls', ['weak']],
    ['search=cy', []],
    ['search=admin', []],
    ['only=code', ['small']],
    ['only=paper', ['tied 100%']],
    ['only=baselines', ['majority']],
    ['only=teams&search=ma', ['masked', 'small']],
  ])('is filtered by %s, as strangers see it', async (query, expected) => {
    const { total, entries } = await all(query);
    expect([total, names(entries)]).toEqual([expected.length, expected]);
  });

  it('keeps ranks and ranges under a filter, and pages and exports the matches', async () => {
    const { entries, direction } = await all('');
    expect(direction).toBe('higher');
    expect(await all('search=ma&offset=1&limit=1')).toMatchObject({
      total: 3,
      entries: [entries[1]],
    });
    expect(await all('search=ma&offset=3')).toMatchObject({ total: 3, entries: [] });
    const exported = await contest.ok(
      ann,
      'GET',
      'leaderboard/export?format=json&entries=all&search=weak',
    );
    expect(exported.entries).toMatchObject([{ rank: 4, rankRange: entries[3].rankRange }]);
  });

  it('has a history of records, without ties and private entries', async () => {
    const { records } = await contest.ok(bob, 'GET', 'leaderboard/history');
    expect(records).toMatchObject([
      { name: 'majority', median: 50, team: { id: ids.majority, name: 'Baseline' } },
      { name: 'small', median: 70, team: { name: 'Équipe Ann' } },
      { name: 'masked', median: 90, team: { id: ids.masked, name: 'Anonymous' } },
    ]);
  });

  it('sets scores against costs, and marks the frontier', async () => {
    expect(await contest.ok(bob, 'GET', 'leaderboard/costs?budget=steps')).toMatchObject({
      total: 4,
      points: [
        { cost: 99, median: 90, onFrontier: true, team: { id: ids.masked, name: 'Anonymous' } },
        { cost: 10, median: 70, onFrontier: true },
        { cost: 20, median: 70, onFrontier: false },
        { cost: 1, median: 50, onFrontier: true },
      ],
    });
    expect(await contest.ok(bob, 'GET', 'leaderboard/costs?budget=flops')).toMatchObject({
      total: 0,
      points: [],
    });
  });

  it('gives each entry its place', async () => {
    const placeOf = async (name: string) =>
      (await read(`submissions/${ids[name]}/place`, cy)).place;
    // Bob's named entry keeps its row beside his anonymous one.
    const { rankRange } = (await site.board(contest.slug)).entries[3];
    expect(await placeOf('weak')).toEqual({ rank: 4, rankRange, of: 5, entries: 'best' });
    expect(await placeOf('tied 100%')).toMatchObject({ rank: 2, of: 5, entries: 'best' });
    expect(await placeOf('hidden')).toBeNull();
  });

  it("places an entry among all if it is not its team's best", async () => {
    const { slug } = await Contest.create(site);
    await site.submit(ann.token, slug, pets(9));
    const { id } = await site.submit(ann.token, slug, pets(4));
    const { place } = await read(`submissions/${id}/place`);
    expect(place).toMatchObject({ rank: 2, of: 2, entries: 'all' });
  });

  it('draws a badge in which text stays text', async () => {
    const { headers } = await site.call(`submissions/${ids.masked}/badge.svg`);
    expect(headers.get('content-type')).toMatch(/^image\/svg\+xml/);
    expect(headers.get('content-security-policy')).toBe("default-src 'none'");
    const [, worst] = (await site.board(contest.slug)).entries[0].rankRange;
    expect(await badgeOf(ids.masked)).toBe(`Cats &#38; &#60;dogs&#62;: 90.00 · rank 1–${worst}`);
  });

  it('is summed up in the list of benchmarks', async () => {
    const { benchmarks } = await read('benchmarks');
    expect(benchmarks.find(({ slug }) => slug === contest.slug).summary).toEqual({
      phase: 'main',
      state: 'open',
      feedback: 'full',
      closes: null,
      taskCount: 1,
      taskTypes: ['classification'],
      entries: 5,
    });
  });

  it('counts a lower score as a record where that is better', async () => {
    const task = {
      name: 'A',
      type: 'language-modelling',
      metrics: ['bits-per-byte'],
      gold: 'A.txt',
    };
    await site.push({ slug: 'lower', title: 'Lower', feedback: 'full', tasks: [task] } as any, {
      'A.txt': 'a b\nc d\n',
    });
    for (const nats of [4, 6, 2]) {
      const file = column('logprob', [-nats, -nats]);
      await site.submit(
        ann.token,
        'lower',
        { 'A.tsv': file },
        { fields: { name: `${nats} nats` } },
      );
    }
    const { direction, records } = await read('benchmarks/lower/leaderboard/history');
    expect([direction, names(records)]).toEqual(['lower', ['4 nats', '2 nats']]);
    expect((await site.board('lower', '?sort=A')).direction).toBe('lower');
  });

  it('rounds public scores in charts and badges, and withholds sealed ones', async () => {
    const enter = async (feedback: string) => {
      const definition = { slug: feedback, title: 'Split', feedback, tasks: [splitTask('A')] };
      await site.push(definition, { 'A.tsv': splitGold() });
      const fields = { steps: '5' };
      const { id } = await site.submit(
        ann.token,
        feedback,
        { 'A.tsv': missing(1, 14) },
        { fields },
      );
      const chart = (path: string) => read(`benchmarks/${feedback}/leaderboard/${path}`);
      return async () => ({
        medians: [
          ...(await chart('history')).records,
          ...(await chart('costs?budget=steps')).points,
        ].map(({ median }) => median),
        rank: (await read(`submissions/${id}/place`)).place?.rank,
        badge: await badgeOf(id),
      });
    };
    const [sealed, blind] = [await enter('sealed'), await enter('blind')];
    // 59 of the 60 public rows are right, and 126 of the 140 private ones.
    expect(await sealed()).toEqual({
      medians: [98.3, 98.3],
      rank: 1,
      badge: 'Split: 98.3 · rank 1 · provisional',
    });
    expect(await blind()).toEqual({ medians: [], badge: 'Split: sealed' });
    const reveal = await site.call('benchmarks/sealed/reveals', { ...ADMIN, json: {} });
    await read(`benchmarks/sealed/reveals/${reveal.body.id}?wait=30`, ADMIN);
    expect(await sealed()).toEqual({ medians: [90, 90], rank: 1, badge: 'Split: 90.00 · rank 1' });
  });
});

describe('a researcher', () => {
  it('learns their quota, which an extension raises and which follows them out of a team', async () => {
    const limited = await Contest.create(site, { quota: { perDay: 2, total: 3 } });
    const quota = (caller: Person) => limited.ok(caller, 'GET', 'quota');
    expect(await contest.ok(ann, 'GET', 'quota')).toMatchObject({ left: null, periods: [] });
    expect(await quota(ann)).toMatchObject({ state: 'open', closes: null, left: 2 });

    const team = await limited.unite(ann, bob);
    await site.submit(ann.token, limited.slug, pets(5));
    await limited.ok(ADMIN, 'PUT', `teams/${team.id}/extension`, { extraQuota: 4 });
    expect(await quota(bob)).toMatchObject({
      left: 5,
      periods: [
        { period: 'perDay', allowed: 6, used: 1, resetsAt: expect.stringMatching(/T00:00:00/) },
        { period: 'total', allowed: 7, used: 1, resetsAt: null },
      ],
    });
    await limited.ok(bob, 'POST', 'team/leave');
    expect((await quota(bob)).left).toBe(1);

    const slugs = async () => (await read('viewer', ann)).takesPartIn.map(({ slug }) => slug);
    expect(await slugs()).toContain(limited.slug);
    await site.push(petsDefinition(limited.slug, { status: 'draft' }), PETS_GOLD);
    expect(await slugs()).not.toContain(limited.slug);
  });

  it("learns their team's own deadline", async () => {
    const [closes, later] = ['2020-01-01T00:00:00.000Z', '2999-01-01T00:00:00.000Z'];
    const over = await Contest.create(site, { phases: [{ name: 'main', closes }] });
    await over.ok(ADMIN, 'PUT', `teams/${(await over.unite(ann)).id}/extension`, { closes: later });
    expect(await over.ok(ann, 'GET', 'quota')).toMatchObject({ state: 'open', closes: later });
    expect(await over.ok(bob, 'GET', 'quota')).toMatchObject({ state: 'closed', closes });
  });

  it('is known to the site, as a visitor is not', async () => {
    expect(await read('viewer')).toEqual({ user: null, organises: [], takesPartIn: [] });
    await contest.ok(ADMIN, 'PUT', `organisers/${cy.id}`);
    const benchmark = { slug: contest.slug, title: 'Cats & <dogs>' };
    expect(await read('viewer', cy)).toMatchObject({
      user: { id: cy.id },
      organises: [benchmark],
      takesPartIn: [{ ...benchmark, team: { name: 'Cy' } }],
    });
    expect((await read('viewer', ADMIN)).organises).toEqual([]);
  });

  it('sees their place in the queue, as an admin sees the queue', async () => {
    const { slug } = await Contest.create(site);
    const { pid } = site.worker.process;
    const scorer = Number(execFileSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }));
    process.kill(scorer, 'SIGSTOP');
    const sent = [];
    try {
      sent.push((await site.upload(ann.token, slug, pets(1))).body);
      await eventually(
        async () => (await read(`submissions/${sent[0].id}`, ann)).status === 'running',
      );
      for (const right of [2, 3]) sent.push((await site.upload(ann.token, slug, pets(right))).body);
      const { submissions } = await read(`benchmarks/${slug}/submissions`, ann);
      expect(submissions.map(({ queuePosition }) => queuePosition)).toEqual([2, 1, undefined]);
      expect((await read(`benchmarks/${slug}/submissions?status=queued`, ADMIN)).total).toBe(2);
      expect(await read('system', ADMIN)).toMatchObject({
        database: 'ok',
        queue: 'ok',
        jobs: [
          { kind: 'import', queued: 0, running: 0, oldestQueuedAt: null },
          {
            kind: 'evaluation',
            queued: 2,
            running: 1,
            failedLastDay: 0,
            oldestQueuedAt: expect.any(String),
          },
          ...['reveal', 'leakage', 'cleaning'].map((kind) => ({ kind, queued: 0 })),
        ],
        workers: [{ pid, concurrency: 1 }],
      });
    } finally {
      process.kill(scorer, 'SIGCONT');
    }
    expect(await site.final(sent[2].id)).not.toHaveProperty('queuePosition');
  });
});

describe('an organiser', () => {
  const check = (definition: string, { token } = ADMIN) =>
    site.call('definitions/check', { token, json: { definition } });

  it('finds copies, disqualified and rejected submissions', async () => {
    await site.submit(ann.token, contest.slug, { 'pets.tsv': '' }, { fields: { name: 'empty' } });
    await site.submit(bob.token, contest.slug, pets(9), { fields: { name: 'own copy' } });
    await site.call(`submissions/${ids.weak}/disqualification`, {
      ...ADMIN,
      method: 'PUT',
      json: { reason: 'Late' },
    });
    const listed = async (query: string, caller = ADMIN) =>
      names((await contest.ok(caller, 'GET', `submissions?${query}`)).submissions);
    // One is disqualified, one is perfect, and two have the same predictions.
    expect(await listed('flagged=true')).toEqual(['weak', 'hidden', 'tied 100%', 'small']);
    expect(await listed('status=rejected')).toEqual(['empty']);
    expect(await listed('status=rejected&flagged=true')).toEqual([]);
    expect(await listed('flagged=true', ann)).toEqual(['empty', 'small']);
  });

  it('starts from presets that pass the check, with a file for each task', async () => {
    const { presets, blank } = await read('presets');
    const counts = {};
    for (const { id, definition } of [...presets, { id: 'blank', definition: blank }]) {
      const { body } = await check(definition);
      expect(body).toMatchObject({ slug: 'my-benchmark', title: 'My benchmark' });
      counts[id] = body.files.length;
    }
    expect(counts).toMatchObject({ 'glue-dev-9col': 9, 'sst-2': 1, blank: 1 });
    expect(await check(blank.replace('seeds: 1', 'seeds: many'))).toMatchObject({
      status: 422,
      body: { problems: [{ line: blank.split('\n').indexOf('seeds: 1') + 1 }] },
    });
  });

  it('pushes again without the files that the site holds', async () => {
    const slug = 'kept';
    const text = (keys = {}) =>
      JSON.stringify(petsDefinition(slug, { downloads: ['in.txt'], ...keys }));
    const send = (keys: object, files = {}, query = '?keepFiles=true') =>
      site.call(`benchmarks/${slug}/imports${query}`, {
        token: ADMIN_TOKEN,
        body: form({ definition: text(keys) }, files),
      });
    const push = async (...args: Parameters<typeof send>) =>
      read(`imports/${(await send(...args)).body.id}?wait=60`, ADMIN);
    const source = async () => (await read(`benchmarks/${slug}/definition`, ADMIN)).definition;

    expect(await send({})).toMatchObject(refusal(422, 'missing-file'));
    await push({}, { ...PETS_GOLD, 'in.txt': 'inputs' });
    const files = (held: boolean) => [
      { path: 'pets.tsv', role: 'gold', uses: ['gold'], held, bundled: false },
      { path: 'in.txt', role: 'download', uses: ['download'], held, bundled: false },
    ];
    expect((await check(text())).body.files).toEqual(files(true));
    expect((await check(text(), ann)).body.files).toEqual(files(false));

    expect((await push({ title: 'New' })).versions).toMatchObject([{ version: 1, isNew: false }]);
    expect((await push({ title: 'Bad' }, { 'pets.tsv': '' })).status).toBe('rejected');
    expect(await source()).toBe(text({ title: 'New' }));
    const cats = column('label', ['dog', ...Array(9).fill('cat')]);
    expect((await push({}, { 'pets.tsv': cats })).versions).toMatchObject([
      { version: 2, isNew: true },
    ]);
    expect((await site.call(`benchmarks/${slug}/downloads/in.txt`)).text).toBe('inputs');

    expect(await send({}, {}, '')).toMatchObject(refusal(400, 'invalid-request'));
    expect(await send({}, PETS_GOLD, '')).toMatchObject(refusal(422, 'missing-file'));
    expect(await send({}, { 'pets (1).tsv': cats })).toMatchObject(refusal(422, 'unknown-file'));
    const tasks = [{ ...petsDefinition(slug).tasks[0], gold: 'new.tsv' }];
    const publishing = await send(
      { tasks, downloads: ['pets.tsv'] },
      { 'new.tsv': PETS_GOLD['pets.tsv'] },
    );
    expect(publishing).toMatchObject(refusal(422, 'missing-file'));
  });
});

it('forgets a worker that has stopped', async () => {
  await site.stop();
  await site.start();
  const { pid } = site.worker.process;
  const pids = async () => (await read('system', ADMIN)).workers.map((worker) => worker.pid);
  await eventually(async () => (await pids()).includes(pid));
  expect(await pids()).toEqual([pid]);
});
