import { hasSandbox } from '@holdout/testing';
import { TASK_TYPES } from '../../libs/benchmark/src/task-types/registry.js';
import type { Sample } from '../../libs/benchmark/test/samples/sample.js';
import { newAddress, PASSWORD } from './accounts.js';
import { column } from './files.js';
import { eventually } from './processes.js';
import { ADMIN_TOKEN, type Site } from './site.js';
import { missing, splitGold, splitTask } from './split-task.js';

export interface RecordedCall {
  path: string;
  token?: string;
}

/** What a site served, and what it should do next. A fixture keeps it as JSON. */
export interface SiteRecord {
  member: { email: string; password: string };
  replies: (RecordedCall & { body: any })[];
  /** Submissions yet to be made, with scores worked out by hand. */
  next: {
    slug: string;
    files: Record<string, string>;
    median: number;
    query?: string;
    fields?: Record<string, string>;
    needsSandbox?: boolean;
  }[];
}

const TYPES = [...TASK_TYPES].filter(([, type]) => !type.measure).map(([name]) => name);
const TEXTS = [
  'a striped kitten dozed beside the kettle until noon',
  'one noisy beagle dug up every tulip in the garden',
  'nobody saw the tomcat leave through the pantry window',
  'our collie herds the geese whether they like it or not',
];
const ODD_TEXT = 'Zoë "quotes" \\N \\ {a,b} \'; -- 🐈 中文';

const labelled = (texts: string[]) =>
  `text\tlabel\n${texts.map((text, row) => `${text}\t${row % 2 ? 'dog' : 'cat'}\n`).join('')}`;

/** Fills a site with synthetic benchmarks, people and entries, and records what it then serves. */
export async function populate(site: Site): Promise<SiteRecord> {
  const ok = async (method: string, path: string, json?: object, token = ADMIN_TOKEN) => {
    const { status, body } = await site.call(path, { token, method, json });
    expect({ path, body, isOk: status < 300 }).toMatchObject({ isOk: true });
    return body;
  };
  const push = async (slug: string, keys: object, files: Sample['gold']) => {
    const definition = { slug, title: `Synthetic ${slug}`, feedback: 'full', ...keys };
    expect(await site.push(definition, files)).toMatchObject({ status: 'imported', problems: [] });
  };
  const ids: string[] = [];
  const enter = async (token: string, slug: string, name: string, files: Sample['gold']) => {
    const fields = { name, description: ODD_TEXT };
    const { id, status } = await site.submit(token, slug, files, { fields });
    expect(status).toBe(name === 'rejected' ? 'rejected' : 'scored');
    ids.push(id);
    return id as string;
  };

  const member = { email: newAddress(), password: PASSWORD };
  await site.call('auth/sign-up', { json: { ...member, name: 'Synthetic member' } });
  await ok('PATCH', `users/${member.email}`, { status: 'active' });
  const [red, mate, blue] = [
    await site.user('Red'),
    await site.user('Mate'),
    await site.user('Blue'),
  ];

  const mixed = await everyType();
  await push('mixed', { tasks: mixed.tasks }, mixed.gold);
  await enter(red, 'mixed', 'every type', mixed.predictions);

  const pets = { name: 'pets', type: 'classification', labels: ['cat', 'dog'] };
  const audited = { ...pets, metrics: 'accuracy', gold: 'test.tsv', train: 'train.tsv' };
  await push(
    'pets',
    { tasks: [audited], downloads: ['inputs.txt'], pages: ['rules.md'] },
    {
      'test.tsv': labelled(TEXTS),
      'train.tsv': labelled([TEXTS[0], 'some unrelated words about tides and lighthouses']),
      'inputs.txt': TEXTS.join('\n'),
      'rules.md': ODD_TEXT,
    },
  );
  await ok('POST', 'benchmarks/pets/news', { title: 'Synthetic news', text: ODD_TEXT });
  expect((await ok('GET', 'benchmarks/pets/versions/1/leakage?wait=60')).flagged).toBe(1);
  await ok('PUT', 'benchmarks/pets/versions/1/leakage/published', { published: true });
  await enter(blue, 'pets', ODD_TEXT, { 'pets.tsv': column('prediction', Array(4).fill('cat')) });
  await enter(blue, 'pets', 'rejected', { 'pets.tsv': column('prediction', ['cat']) });

  const sealed = { feedback: 'sealed', tasks: [splitTask('A')] };
  await push('sealed', sealed, { 'A.tsv': splitGold() });
  const { code } = await ok('POST', 'benchmarks/sealed/team/code', undefined, red);
  await ok('POST', 'benchmarks/sealed/team/join', { code }, mate);
  const a = await enter(mate, 'sealed', 'red', { 'A.tsv': missing(6, 7) });
  const b = await enter(blue, 'sealed', 'blue', { 'A.tsv': missing(12, 28) });
  await push('sealed', sealed, { 'A.tsv': splitGold((row) => row < 3) });
  await eventually(async () => {
    const { waiting, entries } = await ok('GET', 'benchmarks/sealed/versions/2/preview');
    return waiting === 0 && entries.every(({ after }) => after);
  });
  expect((await site.cli(ADMIN_TOKEN, 'benchmark', 'switch', 'sealed', '2')).code).toBe(0);
  expect((await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'sealed')).code).toBe(0);
  await eventually(async () => (await site.board('sealed')).entries.length === 2);

  const paths = [
    ...['mixed', 'pets', 'sealed'].map((slug) => `benchmarks/${slug}/leaderboard`),
    'benchmarks/sealed/leaderboard?basis=public',
    'benchmarks/sealed/leaderboard?basis=public&version=1',
    `compare?a=${a}&b=${b}`,
    'benchmarks/pets/leakage',
    'benchmarks/pets/downloads/inputs.txt',
    'benchmarks/pets/pages/rules',
    'benchmarks/pets/news',
  ];
  const asAdmin = [
    ...ids.map((id) => `submissions/${id}`),
    'benchmarks/pets/versions/1/leakage/matches?task=pets',
  ];
  const calls = [
    ...paths.map((path) => ({ path })),
    ...asAdmin.map((path) => ({ path, token: ADMIN_TOKEN })),
  ];
  const replies = await replay(site, calls);
  const threeOfFour = column('prediction', ['cat', 'dog', 'cat', 'cat']);
  const next = [
    { slug: 'pets', files: { 'pets.tsv': threeOfFour }, median: 75 },
    { slug: 'mixed', files: mixed.predictions, median: mixed.median },
  ];
  return { member, replies, next };
}

/** What the site now says to the recorded calls. */
export async function replay(site: Site, calls: RecordedCall[]) {
  const replies: SiteRecord['replies'] = [];
  for (const { path, token } of calls) {
    const { status, body, text } = await site.call(path, { token });
    expect({ path, status }).toEqual({ path, status: 200 });
    replies.push({ path, token, body: body ?? text });
  }
  return replies;
}

/** The member signs in with the old password, and is scored against the stored test sets. */
export async function expectToGoOn(site: Site, { member, replies, next }: SiteRecord) {
  const login = await site.call('auth/login', { json: { ...member, name: 'after a restore' } });
  expect(login.status).toBe(201);
  for (const { slug, files, median, needsSandbox, ...options } of next) {
    if (needsSandbox && !hasSandbox) continue;
    const entry = await site.submit(login.body.token, slug, files, options);
    expect(entry).toMatchObject({
      status: 'scored',
      result: { score: { median: expect.closeTo(median, 4) } },
    });
    if (slug === 'mixed') await expectToPair(site, entry, replies);
  }
}

/** The files of a stored entry, sent again, get its intervals, and differ from it on no resample. */
async function expectToPair(site: Site, again: any, replies: SiteRecord['replies']) {
  const stored = replies.find(({ body }) => body.name === 'every type')!.body;
  const { body } = await site.call(`compare?a=${stored.id}&b=${again.id}`);
  const zero = expect.closeTo(0, 4);
  for (const [task, { score }] of Object.entries<any>(stored.result.tasks)) {
    const interval = score.interval.map((end: number) => expect.closeTo(end, 4));
    expect({ task, ...again.result.tasks[task].score }).toMatchObject({ task, interval });
    expect({ task, ...body.tasks[task] }).toMatchObject({
      task,
      difference: zero,
      interval: [zero, zero],
    });
  }
}

/** One task of each type, from the first of its samples. */
async function everyType() {
  const tasks: object[] = [];
  const gold: Sample['gold'] = {};
  const predictions: Record<string, string> = {};
  let sum = 0;
  for (const type of TYPES) {
    const sample: Sample = (await import(`../../libs/benchmark/test/samples/${type}.js`))
      .samples[0];
    const weight = type === 'language-modelling' ? 0 : 1;
    const paths = [sample.task.gold].flat().map((path) => `${type}/${path as string}`);
    tasks.push({ ...sample.task, name: type, gold: paths, weight });
    sum += weight * sample.score;
    for (const [name, content] of Object.entries(sample.gold)) gold[`${type}/${name}`] = content;
    for (const [name, content] of Object.entries(sample.predictions)) {
      predictions[`${type}/${name}`] = Buffer.from(content).toString();
    }
  }
  return { tasks, gold, predictions, median: sum / (TYPES.length - 1) };
}
