import { randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { column, contentsOf, folderOf } from './support/files.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, form, Site, stack } from './support/site.js';

// All of it is invented. Rows 0 to 2 are also in the training set: one unchanged, one in capitals,
// and one with an extra word.
const TEXTS = [
  'the marmalade tabby slept on the warm windowsill all through the afternoon',
  'a muddy spaniel chased seven pigeons across the market square before breakfast',
  'nobody could coax the old siamese down from the wardrobe until the guests had left',
  'our greyhound refuses to walk whenever it rains on the canal towpath',
  'she found three kittens asleep inside a basket of freshly ironed shirts',
  'that terrier buried his bone under the rhubarb and forgot about it',
  'whiskers twitching, the hunter waited beside a hole in the skirting board',
  'two huskies pulled a sledge over the frozen lake towards distant pines',
  'purring loudly, it kneaded my jumper with needle sharp claws for hours',
  'every postman in town knows which gate hides the barking mastiff',
];
const LABELS = TEXTS.map((_, row) => (row % 2 ? 'dog' : 'cat'));
const table = (rows: string[][]) =>
  `text\tlabel\n${rows.map((row) => `${row.join('\t')}\n`).join('')}`;
const TRAIN = [
  [TEXTS[0], 'cat'],
  [`${TEXTS[1].toUpperCase()}!`, 'cat'],
  [`${TEXTS[2]} again`, 'cat'],
  ['quite unrelated words about volcanoes, glaciers and deep ocean trenches', 'dog'],
];
const GOLD = { 'test.tsv': table(TEXTS.map((text, row) => [text, LABELS[row]])) };
const FILES = { ...GOLD, 'train.tsv': table(TRAIN) };
const TASK = {
  name: 'pets',
  type: 'classification',
  labels: ['cat', 'dog'],
  metrics: ['accuracy'],
  gold: 'test.tsv',
  train: 'train.tsv',
};
const define = (slug: string, keys = {}) => ({
  slug,
  title: 'Pets',
  feedback: 'full',
  tasks: [TASK],
  ...keys,
});
const rightOn = (...rows: number[]) => ({
  'pets.tsv': column(
    'prediction',
    LABELS.map((label, row) => (rows.includes(row) ? label : LABELS[1 - (row % 2)])),
  ),
});

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off', HOLDOUT_MAX_UPLOAD_MIB: '8' });
});

const told: string[] = [];
async function call(method: string, path: string, json?: unknown) {
  const reply = await site.call(`benchmarks/${path}`, { token: ADMIN_TOKEN, method, json });
  told.push(reply.text);
  return reply;
}
const get = async (path: string) => (await call('GET', path)).body;
const state = (slug: string, query = '', version = 1) =>
  get(`${slug}/versions/${version}/leakage?wait=60&${query}`);
const published = async (slug: string) =>
  (await site.call(`benchmarks/${slug}/leakage`)).body.summary;
const scan = (slug: string, corpus: string, flags: object) =>
  call('PUT', `${slug}/versions/1/leakage/scans`, {
    corpus,
    canaryFound: true,
    tasks: [{ name: 'pets', ...flags }],
  });
const actions = async (slug: string) =>
  (await get(`${slug}/audit-log`)).events.map(({ action }) => action);
const blobs = () =>
  readdirSync(join(site.env.HOLDOUT_DATA, 'blobs'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path !== 'site')
    .filter((path) => statSync(join(site.env.HOLDOUT_DATA, 'blobs', path)).isFile())
    .sort();

describe('from a push to a clean version', () => {
  const L = 'way/versions/1/leakage';

  it('audits what the command line pushes, and shows the matches side by side', async () => {
    const folder = folderOf({ ...FILES, 'benchmark.yaml': JSON.stringify(define('way')) });
    expect((await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder)).code).toBe(0);
    expect(await state('way')).toMatchObject({
      status: 'audited',
      sealed: false,
      published: false,
      flagged: 3,
      flags: { exact: 1, normalised: 1, near: 1, contaminated: 0 },
      tasks: [
        {
          counts: { testRows: 10, trainRows: 4, duplicates: 3, exact: 1, conflicts: 1 },
          balance: { test: { cat: 0.5, dog: 0.5 }, train: { cat: 0.75, dog: 0.25 } },
        },
      ],
    });
    expect(await get(`${L}/matches?task=pets&limit=2`)).toMatchObject({
      total: 3,
      matches: [
        { id: '1', labelsConflict: true, text: [TEXTS[1]], otherText: [TRAIN[1][0]] },
        { id: '0', labelsConflict: false, exact: true },
      ],
    });
    expect((await call('GET', `${L}/matches?task=birds`)).status).toBe(404);
  });

  it("sends no scan of other examples, or for another canary, than the site's", async () => {
    const send = async (keys: object, files: object) => {
      const definition = JSON.stringify(define('way', keys));
      const folder = folderOf({ ...FILES, ...files, 'benchmark.yaml': definition });
      const args = ['--benchmark', folder, '--corpus', join(folder, 'train.tsv'), '--send', 'Web'];
      return (await site.cli(ADMIN_TOKEN, 'audit', ...args, '--json')).json;
    };
    const shifted = table(TEXTS.map((text, row) => [text, LABELS[row]]).slice(1));
    expect(
      await Promise.all([
        send({}, { 'test.tsv': shifted }),
        send({ canary: 'not-the-canary-of-the-site' }, {}),
      ]),
    ).toMatchObject([{ code: 'other-test-set' }, { code: 'other-test-set' }]);
    expect((await state('way')).scans).toEqual([]);
  });

  it('keeps no text readable in the database or among the blobs', async () => {
    const stored = contentsOf(site.env.HOLDOUT_DATA);
    if (stack !== 'embedded') {
      const client = new pg.Client(site.env.DATABASE_URL);
      await client.connect();
      const { rows } = await client.query(
        `SELECT query_to_xml(format('SELECT * FROM %I', tablename), false, false, '')::text AS dump
         FROM pg_tables WHERE schemaname = 'public'`,
      );
      await client.end();
      stored.push(...rows.map(({ dump }) => Buffer.from(dump)));
    }
    const holds = (text: string) => stored.some((content) => content.includes(text));
    expect([holds('train.tsv'), holds('marmalade')]).toEqual([true, false]);
  });

  it('takes the flags of a scan, in place of those of the same corpus', async () => {
    await scan('way', 'Crawl', { contaminated: ['8', '9'] });
    expect((await scan('way', 'Crawl', { contaminated: ['10'] })).body.code).toBe('unknown-id');
    const { body } = await scan('way', 'Crawl', { contaminated: ['0', '3', '3'], overlap: ['4'] });
    expect(body).toMatchObject({
      flagged: 4,
      scans: [{ tasks: [{ contaminated: 2, overlap: 1 }] }],
    });
    expect((await call('GET', `${L}/flags.tsv?reasons=exact,contaminated`)).text).toBe(
      'task\tid\treason\npets\t0\texact\npets\t0\tcontaminated\npets\t3\tcontaminated\n',
    );
  });

  it('publishes counts when told to, and those of a new audit only when told again', async () => {
    expect(await published('way')).toBeNull();
    await call('PUT', `${L}/published`, { published: true });
    const summary = await published('way');
    expect(summary).toMatchObject({ version: 1, leftOut: 0, tasks: [{ duplicates: 3 }] });
    expect(JSON.stringify(summary)).not.toMatch(/conflict|balance|marmalade|"id"/);

    await site.push(define('way'), FILES);
    expect(await published('way')).toEqual(summary);
    const more = table([...TRAIN, ['one more line, on a comet and its long bright tail', 'dog']]);
    const pushed = await site.push(define('way'), { ...FILES, 'train.tsv': more });
    expect(pushed.versions).toMatchObject([{ version: 1, isNew: false }]);
    expect(await state('way')).toMatchObject({
      published: false,
      tasks: [{ counts: { trainRows: 5 } }],
      scans: [{ corpus: 'Crawl' }],
    });
    expect(await published('way')).toBeNull();
    await call('PUT', `${L}/published`, { published: true });
  });

  it('previews the scores on the clean part, and switches to it', async () => {
    const enter = async (name: string, ...rows: number[]) =>
      site.submit(await site.user(name), 'way', rightOn(...rows), { fields: { name } });
    await enter('parrot', 0, 1, 2, 3, 4, 5, 6);
    await enter('learner', 0, 4, 5, 6, 7, 8);
    expect((await call('POST', `${L}/clean`)).status).toBe(202);
    expect((await state('way')).clean).toMatchObject({
      status: 'derived',
      examples: 4,
      version: 2,
    });
    const preview = await eventually(async () => {
      const found = await get('way/versions/2/preview');
      return found.waiting === 0 && found.entries.every(({ after }) => after) && found;
    });
    // Rows 4 to 9 remain. One entry has five of the six right, and the other has three.
    expect(preview.entries).toMatchObject([
      {
        name: 'learner',
        before: { rank: 2, median: 60 },
        after: { rank: 1, median: expect.closeTo(500 / 6, 9) },
      },
      { name: 'parrot', before: { rank: 1, median: 70 }, after: { rank: 2, median: 50 } },
    ]);
    expect((await call('POST', 'way/versions/2/switch')).body.versions).toMatchObject([
      { leftOut: 0, derivedFrom: null, isLive: false },
      { leftOut: 4, derivedFrom: 1, isLive: true },
    ]);
    expect(await published('way')).toMatchObject({ version: 1, leftOut: 4 });
    await call('POST', 'way/versions/2/leakage');
    expect((await state('way', '', 2)).tasks[0].counts).toMatchObject({
      testRows: 6,
      duplicates: 0,
    });
  });

  it('warns of a push that brings them back, unless it names the flags', async () => {
    expect((await site.push(define('way'), FILES)).warnings).toContainEqual({
      code: 'left-out-returns',
      message: expect.stringMatching(/4 examples.*`leaveOut:`/),
    });
    await state('way');
    const { text } = await call('GET', `${L}/flags.tsv?reasons=exact,normalised,near,contaminated`);
    const pushed = await site.push(define('way', { leaveOut: 'flags.tsv' }), {
      ...FILES,
      'flags.tsv': text,
    });
    expect(pushed.versions).toMatchObject([{ version: 2, isNew: false, isLive: true }]);
    expect(JSON.stringify(pushed.warnings)).not.toContain('left-out-returns');
    await state('way', '', 2);
  });

  it('keeps its files through a purge of something else, and loses them with the benchmark', async () => {
    expect((await call('DELETE', 'way/versions/1?confirm=1')).status).toBe(200);
    expect((await state('way', '', 2)).tasks).toHaveLength(1);
    await call('POST', 'way/versions/2/leakage');
    expect((await state('way', '', 2)).status).toBe('audited');
    await call('DELETE', 'way?confirm=way');
    expect(blobs()).toEqual([]);
  });
});

it('takes a scan without an audit, and makes no clean version live by itself', async () => {
  const L = 'bare/versions/1/leakage';
  await site.push(define('bare', { tasks: [{ ...TASK, train: undefined }] }), GOLD);
  expect((await state('bare')).status).toBe('none');
  expect((await call('PUT', `${L}/published`, { published: true })).body.code).toBe('not-audited');
  await scan('bare', 'Crawl', { overlap: Object.keys(TEXTS), possible: ['5'] });
  expect((await call('POST', `${L}/clean`, {})).body.code).toBe('nothing-flagged');
  await call('POST', `${L}/clean`, { reasons: ['overlap'] });
  expect((await state('bare')).clean).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'nothing-left' }],
  });
  await call('POST', `${L}/clean`, { reasons: ['possible'] });
  await state('bare');
  expect((await get('bare/versions')).versions).toMatchObject([
    { isLive: true },
    { isLive: false, leftOut: 1 },
  ]);
});

it('takes a scan as large as 400,000 ids', async () => {
  const ids = LABELS.map(() => randomUUID());
  const gold = `id\tlabel\n${ids.map((id, row) => `${id}\t${LABELS[row]}\n`).join('')}`;
  await site.push(define('large', { tasks: [{ ...TASK, train: undefined }] }), {
    'test.tsv': gold,
  });
  const contaminated = Array.from({ length: 400_000 }, (_, at) => ids[at % 10]);
  expect((await scan('large', 'Crawl', { contaminated })).body.flagged).toBe(10);
});

it("lets no audit's file fail a push, short of the upload limit", async () => {
  const broken = await site.push(define('bad'), { ...GOLD, 'train.tsv': 'a\tb\n1\t2\n' });
  expect(broken.status).toBe('imported');
  expect(await state('bad')).toMatchObject({
    status: 'rejected',
    problems: [{ file: 'train.tsv' }],
  });
  const lacking = await site.push(define('bad'), GOLD);
  expect(lacking.warnings).toContainEqual(expect.objectContaining({ code: 'audit-file-missing' }));
  expect((await state('bad')).problems).toMatchObject([{ code: 'audit-file-missing' }]);

  const body = form(
    { definition: JSON.stringify(define('bad')) },
    { ...GOLD, 'train.tsv': 'x'.repeat(9 << 20) },
  );
  const refused = await site.call('benchmarks/bad/imports', { token: ADMIN_TOKEN, body });
  expect(refused).toMatchObject({
    status: 413,
    body: { detail: expect.stringContaining('`holdout audit`') },
  });
});

it('holds a training file for the next push, but not as a download', async () => {
  await site.push(define('held'), FILES);
  const edit = (keys: object) =>
    site.call('benchmarks/held/imports?keepFiles=true', {
      token: ADMIN_TOKEN,
      body: form({ definition: JSON.stringify(define('held', keys)) }, {}),
    });
  expect((await edit({ downloads: ['train.tsv'] })).body.code).toBe('missing-file');
  await site.call(`imports/${(await edit({ seeds: 2 })).body.id}?wait=60`, { token: ADMIN_TOKEN });
  expect((await state('held', '', 2)).flagged).toBe(3);
  await site.push(define('held', { downloads: ['train.tsv'] }), FILES);
  expect((await site.call('benchmarks/held/downloads/train.tsv')).text).toBe(FILES['train.tsv']);
});

describe('hidden labels', () => {
  it.each(['blind', 'rounded'])(
    'tell an organiser nothing under %s, until a recorded look',
    async (feedback) => {
      const [one, other] = [feedback, `other-${feedback}`];
      const read = async (slug: string, labels: string[]) => {
        const gold = table(TEXTS.map((text, row) => [text, labels[row]]));
        await site.push(define(slug, { feedback }), { ...FILES, 'test.tsv': gold });
        const { finishedAt: _, ...rest } = await state(slug);
        return [rest, await get(`${slug}/versions/1/leakage/matches?task=pets`)];
      };
      const first = await read(one, LABELS);
      expect(first).toMatchObject([{ status: 'audited', sealed: true }, { total: 3 }]);
      expect(
        await read(
          other,
          LABELS.map((_, row) => (row === 1 ? 'cat' : 'dog')),
        ),
      ).toEqual(first);
      expect(await actions(one)).not.toContain('sealed-scores-read');
      expect((await state(other, 'sealed=true')).tasks[0].counts.conflicts).toBe(2);
      expect(await actions(other)).toContain('sealed-scores-read');
    },
  );

  it("stay sealed where they are another phase's validation file", async () => {
    const dev = { name: 'dev', tasks: [{ name: 'pets', gold: 'dev.tsv', validation: 'test.tsv' }] };
    const phases = [dev, { name: 'test', feedback: 'blind' }];
    expect(
      (await site.push(define('two', { phases }), { ...FILES, 'dev.tsv': table(TRAIN) })).problems,
    ).toEqual([]);
    expect(await state('two', 'phase=dev')).toMatchObject({
      sealed: true,
      tasks: [{ balance: null }],
    });
  });

  it('reach no response or log, as values or as references', async () => {
    const scores = table(TEXTS.map((text, row) => [text, `${row % 5}.731942`]));
    const references = TEXTS.map((text) => `zebrafinch ${text}\n`).join('');
    const tasks = [
      { name: 'score', type: 'regression', metrics: ['pearson'], gold: 'a.tsv', train: 'b.tsv' },
      { name: 'write', type: 'generation', metrics: ['bleu'], gold: 'a.txt', train: 'b.txt' },
    ];
    const files = { 'a.tsv': scores, 'b.tsv': scores, 'a.txt': references, 'b.txt': references };
    expect((await site.push(define('canary', { tasks }), files)).problems).toEqual([]);
    expect(await state('canary')).toMatchObject({ problems: [], flagged: 20 });
    for (const { name } of tasks) {
      expect((await get(`canary/versions/1/leakage/matches?task=${name}`)).total).toBe(10);
      await get(`canary/versions/1/leakage/matches?task=${name}&list=sharedFields`);
    }
    await call('GET', 'canary/versions/1/leakage/flags.tsv');
    await call('PUT', 'canary/versions/1/leakage/published', { published: true });
    await get('canary/leakage');
    await actions('canary');
    const slip = { ...tasks[0], columns: { text: ['text', 'label'] } };
    await site.push(define('slip', { tasks: [slip] }), files);
    expect((await state('slip')).status).toBe('rejected');
    expect(told.join() + site.output).not.toMatch(/731942|zebrafinch/);
    expect(site.output).not.toMatch(/marmalade|request failed|broke off/);
  });
});

it('cuts long lists and texts, with conflicts first and the counts whole', async () => {
  const rows = Array.from({ length: 1100 }, (_, row) => [
    `${((row + 1) * 7919 ** 3).toString(36)} a b c d e f g${row ? '' : ' long'.repeat(400)}`,
    LABELS[row % 2],
  ]);
  const train = rows.with(1099, [rows[1099][0], 'cat']);
  await site.push(define('long'), { 'test.tsv': table(rows), 'train.tsv': table(train) });
  expect((await state('long')).flagged).toBe(1100);
  const page = await get('long/versions/1/leakage/matches?task=pets&limit=2');
  expect(page).toMatchObject({ found: 1100, total: 1000, matches: [{ id: '1099' }, { id: '0' }] });
  expect(page.matches[1].text[0]).toHaveLength(1001);
});
