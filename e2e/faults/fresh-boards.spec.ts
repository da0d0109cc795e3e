// Both APIs cache a page before each change, and neither may serve that page afterwards.
import { setTimeout as sleep } from 'node:timers/promises';
import { column } from '../support/files.js';
import { itWithServers as it } from '../support/needs-servers.js';
import { pets, petsDefinition } from '../support/pets.js';
import { ADMIN_TOKEN, type Site } from '../support/site.js';
import { missing, splitGold, splitTask } from '../support/split-task.js';
import { ADMIN, Contest, newPerson } from '../support/teams.js';
import { Cluster, signal } from './cluster.js';

let cluster: Cluster;
let api: Site;
beforeAll(async () => {
  cluster = await Cluster.create({ HOLDOUT_RATE_LIMIT: 'off' });
  await cluster.start('api-0', 'api-1', 'worker-0');
  [api] = cluster.apis;
});

/** What both APIs answer. The second reading is after any rerank, and so leaves the page cached. */
async function read(slug: string, query = '', token?: string) {
  const path = `benchmarks/${slug}/leaderboard?${query}`;
  const fromBoth = () => Promise.all(cluster.apis.map((one) => one.call(path, { token })));
  const [first, ...others] = [...(await fromBoth()), ...(await fromBoth())];
  for (const { status, body } of others) {
    expect([status, body.entries]).toEqual([first.status, first.body.entries]);
  }
  return first;
}

const shown = async (slug: string, query?: string) =>
  (await read(slug, query)).body.entries.map(({ name, team }) => `${name} by ${team.name}`);

async function change(token: string, method: string, path: string, json?: unknown) {
  const { status, body } = await api.call(path, { token, method, json });
  expect({ body, isOk: status < 300 }).toMatchObject({ isOk: true });
  return body;
}

async function withEntry(fields = {}) {
  const contest = await Contest.create(api);
  const ada = await newPerson(api, 'Ada');
  expect(await shown(contest.slug)).toEqual([]);
  const { id } = await api.submit(ada.token, contest.slug, pets(7), { fields });
  return { contest, slug: contest.slug, ada, id, entry: `submissions/${id}` };
}

it('shows each change to an entry or its team', async () => {
  const { contest, slug, ada, id, entry } = await withEntry();
  const edit = (json) => () => change(ada.token, 'PATCH', entry, json);
  const ruling = `${entry}/disqualification`;
  const steps: [() => Promise<unknown>, string[]][] = [
    [edit({ name: 'new' }), ['new by Ada']],
    [() => contest.ok(ada, 'PATCH', 'team', { name: 'Otters' }), ['new by Otters']],
    [() => contest.ok(ada, 'PATCH', 'team', { alias: 'Owls' }), ['new by Owls']],
    [edit({ anonymous: true }), ['new by Anonymous']],
    [edit({ anonymous: false, private: true }), []],
    [edit({ private: false }), ['new by Owls']],
    [() => change(ADMIN_TOKEN, 'PUT', ruling, { reason: 'A copy' }), []],
    [() => change(ADMIN_TOKEN, 'DELETE', ruling), ['new by Owls']],
    [() => cluster.sql(`UPDATE submissions SET name = 'raw' WHERE id = $1`, [id]), ['raw by Owls']],
    [() => api.submit(ada.token, slug, pets(9)), ['entry by Owls']],
  ];
  expect(await shown(slug)).toEqual(['entry by Ada']);
  for (const [step, expected] of steps) {
    await step();
    expect(await shown(slug)).toEqual(expected);
  }
  const best = (await read(slug)).body.entries[0].submissionId;
  await change(ADMIN_TOKEN, 'DELETE', `submissions/${best}?confirm=${best}`);
  expect(await shown(slug)).toEqual(['raw by Owls']);
  await change(ada.token, 'POST', `${entry}/withdrawal`);
  expect(await shown(slug)).toEqual([]);
});

it('shows each change to the next reader, while others keep both APIs busy', async () => {
  const { contest, slug, ada } = await withEntry();
  let isBusy = true;
  const readers = Array.from({ length: 8 }, async (_, n) => {
    while (isBusy) await cluster.apis[n % 2].board(slug);
  });
  try {
    for (let round = 0; round < 20; round++) {
      await contest.ok(ada, 'PATCH', 'team', { alias: `Alias ${round}` });
      expect(await shown(slug)).toEqual([`entry by Alias ${round}`]);
    }
  } finally {
    isBusy = false;
    await Promise.all(readers);
  }
});

it('hides a withdrawn entry though no worker ranks the board', async () => {
  const { slug, ada, entry } = await withEntry();
  expect(await shown(slug)).toEqual(['entry by Ada']);
  const worker = [cluster.processes['worker-0'].process.pid!];
  signal(worker, 'SIGSTOP');
  try {
    await change(ada.token, 'POST', `${entry}/withdrawal`);
    expect((await cluster.apis[1].board(slug)).entries).toEqual([]);
  } finally {
    signal(worker, 'SIGCONT');
  }
});

it('follows the clock when an anonymity ends, and when a phase opens', async () => {
  const { slug, id } = await withEntry({ anonymous: 'true' });
  const phases = [{ name: 'dev' }, { name: 'test', opens: '2999-01-01T00:00:00Z' }];
  const gold = { 'pets.tsv': column('label', ['cat', 'dog']) };
  expect((await api.push(petsDefinition('phased', { phases }), gold)).problems).toEqual([]);
  const look = async () => [
    await shown(slug),
    await shown(slug, 'search=Ada'),
    (await read('phased')).body.phase,
  ];
  const soon = new Date(Date.now() + 3000);
  await cluster.sql('UPDATE submissions SET anonymous_until = $1 WHERE id = $2', [soon, id]);
  await cluster.sql(`UPDATE phases SET opens = $1 WHERE name = 'test'`, [soon]);
  expect(await look()).toEqual([['entry by Anonymous'], [], 'dev']);
  await sleep(soon.getTime() - Date.now() + 5);
  expect(await look()).toEqual([['entry by Ada'], ['entry by Ada'], 'test']);
});

it('closes a benchmark that is made a draft, invitation-only, or purged', async () => {
  const { contest, slug } = await withEntry();
  const stranger = await api.user();
  const statuses = async () => [
    (await read(slug, '', ADMIN_TOKEN)).status,
    (await read(slug, '', stranger)).status,
    (await read(slug)).status,
  ];
  for (const closed of [{ status: 'draft' }, { visibility: 'invitation' }]) {
    expect(await statuses()).toEqual([200, 200, 200]);
    await contest.ok(ADMIN, 'PATCH', 'rules', closed);
    expect(await statuses()).toEqual([200, 404, 404]);
    await contest.ok(ADMIN, 'PATCH', 'rules', { status: 'published', visibility: 'public' });
  }
  expect(await shown(slug)).toEqual(['entry by Ada']);
  await change(ADMIN_TOKEN, 'DELETE', `benchmarks/${slug}?confirm=${slug}`);
  expect(await statuses()).toEqual([404, 404, 404]);
  const orphans = 'SELECT id FROM stamps WHERE benchmark_id NOT IN (SELECT id FROM benchmarks)';
  expect(await cluster.sql(orphans)).toEqual([]);
});

it("shows a switch of version, and shares no organiser's look at the next", async () => {
  const { contest, slug, entry } = await withEntry();
  const median = async (...look: [string?, string?]) =>
    (await read(slug, ...look)).body.entries[0].score.median;
  await api.push(petsDefinition(slug), { 'pets.tsv': column('label', Array(10).fill('cat')) });
  await change(ADMIN_TOKEN, 'GET', `${entry}?version=2&wait=60`);
  expect([await median(), await median('version=2', ADMIN_TOKEN)]).toEqual([70, 60]);
  expect((await read(slug, 'version=2')).status).toBe(404);
  await contest.ok(ADMIN, 'POST', 'versions/2/switch');
  expect([await median(), await median('version=1')]).toEqual([60, 70]);
  await contest.ok(ADMIN, 'DELETE', 'versions/1?confirm=1');
  expect((await read(slug, 'version=1')).status).toBe(404);
});

it('logs every look at sealed scores, and shares none before the reveal', async () => {
  const definition = {
    slug: 'sealed',
    title: 'Sealed',
    feedback: 'sealed',
    tasks: [splitTask('t')],
  };
  await api.push(definition, { 't.tsv': splitGold() });
  await api.submit(await api.user(), 'sealed', { 't.tsv': missing(6, 70) });
  const medians = async (...look: [string?, string?]) =>
    (await read('sealed', ...look)).body.entries.map(({ score }) => score.median);
  expect(await medians('sealed=true', ADMIN_TOKEN)).toEqual([50]);
  const looks = `SELECT id FROM audit_events WHERE action = 'sealed-scores-read'`;
  expect(await cluster.sql(looks)).toHaveLength(4);
  expect((await read('sealed', 'sealed=true')).status).toBe(403);
  expect([await medians(), await medians('basis=private')]).toEqual([[90], []]);
  const { id } = await change(ADMIN_TOKEN, 'POST', 'benchmarks/sealed/reveals', {});
  await change(ADMIN_TOKEN, 'GET', `benchmarks/sealed/reveals/${id}?wait=60`);
  expect([await medians(), await medians('basis=private')]).toEqual([[50], [50]]);
});

it('makes a page of stamped tables alone, and sends it again without them', async () => {
  const { slug } = await withEntry();
  const others = await cluster.sql(`
    SELECT relname FROM pg_class c
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname <> 'stamps'
      AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname LIKE 'restamp%')`);
  const readWithout = async (tables: string[], query: string) => {
    const letGo = await cluster.lock(tables);
    const path = `${api.url}/api/v1/benchmarks/${slug}/leaderboard?${query}`;
    return (await fetch(path, { signal: AbortSignal.timeout(10_000) }).finally(letGo)).status;
  };
  await shown(slug);
  const unstamped = others.map(({ relname }) => relname);
  expect(await readWithout(unstamped, 'search=e&only=teams')).toBe(200);
  expect(await readWithout(['standings'], '')).toBe(200);
});

it('compresses a page only for those who accept it, under one ETag', async () => {
  const { slug } = await withEntry();
  const get = (encoding: string, etag = 'none') =>
    api.call(`benchmarks/${slug}/leaderboard`, {
      headers: { 'accept-encoding': encoding, 'if-none-match': etag },
    });
  const answers = [await get('br, gzip'), await get('identity'), await get('gzip;q=0')];
  expect(answers.map(({ headers }) => headers.get('content-encoding'))).toEqual([
    'gzip',
    null,
    null,
  ]);
  for (const { text, headers } of answers) {
    expect([text, headers.get('vary')]).toEqual([answers[1].text, 'accept-encoding']);
    for (const encoding of ['gzip', 'identity']) {
      expect((await get(encoding, headers.get('etag')!)).status).toBe(304);
    }
  }
});
