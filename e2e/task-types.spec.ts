import { TASK_TYPES } from '../libs/benchmark/src/task-types/registry.js';
import type { Sample } from '../libs/benchmark/test/samples/sample.js';
import { folderOf } from './support/files.js';
import { petsFile, pushPets } from './support/pets.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

const TYPES = [...TASK_TYPES].filter(([, type]) => !type.measure).map(([name]) => name);

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

const within = (folder: string, files: Sample['gold']) =>
  Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content] as const);

it('scores one benchmark that mixes every type, and averages the tasks that count', async () => {
  const samples: Sample[] = [];
  for (const type of TYPES) {
    samples.push((await import(`../libs/benchmark/test/samples/${type}.js`)).samples[0]);
  }
  const tasks = samples.map(({ task }, at) => ({
    ...task,
    name: TYPES[at],
    gold: [task.gold].flat().map((path) => `${TYPES[at]}/${path as string}`),
    weight: TYPES[at] === 'language-modelling' ? 0 : 1,
  }));
  const definition = { slug: 'mixed', title: 'Mixed', feedback: 'full', seeds: 2, tasks };
  const gold = Object.fromEntries(samples.flatMap(({ gold }, at) => within(TYPES[at], gold)));
  expect(await site.push(definition, gold)).toMatchObject({ status: 'imported', problems: [] });

  const files = ['seed-1', 'seed-2'].flatMap((seed) =>
    samples.flatMap(({ predictions }, at) => within(`${seed}/${TYPES[at]}`, predictions)),
  );
  const folder = folderOf(Object.fromEntries(files));
  const { json } = await site.cli(ADMIN_TOKEN, 'submit', 'mixed', folder, '--name', 'a', '--json');
  expect(json.problems).toEqual([]);
  const [entry] = (await site.board('mixed')).entries;
  expect(TYPES.map((type) => entry.tasks[type].score.median)).toEqual(
    samples.map(({ score }) => expect.closeTo(score, 4)),
  );
  const counted = samples.filter((_, at) => tasks[at].weight > 0);
  const sum = counted.reduce((total, { score }) => total + score, 0);
  expect(entry.score.median).toBeCloseTo(sum / counted.length, 4);
  expect(entry.tasks['language-modelling'].selfReported).toBe(true);
  expect(JSON.stringify(json)).not.toMatch(/tuned on the test set/i);
});

it('ranks the lower perplexity higher', async () => {
  const task = {
    name: 'lm',
    type: 'language-modelling',
    metrics: 'word-perplexity',
    gold: 'a.txt',
  };
  const definition = { slug: 'lm', title: 'LM', feedback: 'full', tasks: [task] };
  await site.push(definition, { 'a.txt': 'two words\n' });
  for (const perplexity of [30, 20, 40]) {
    const file = `${JSON.stringify({ id: 0, logprob: -2 * Math.log(perplexity) })}\n`;
    await site.submit(await site.user(), 'lm', { 'lm.jsonl': file });
  }
  expect((await site.board('lm')).entries.map(({ score }: any) => score.median)).toEqual(
    [20, 30, 40].map((value) => expect.closeTo(value, 9)),
  );
});

it('tells the organiser at each push that the tokeniser does not fit the gold', async () => {
  const task = { name: 'zh', type: 'generation', metrics: 'bleu', gold: 'zh.txt' };
  const definition = { slug: 'unfit', title: 'Unfit', feedback: 'blind', tasks: [task] };
  const gold = { 'zh.txt': '今天天气很好我们去公园散步\n'.repeat(3) };
  const folder = folderOf({ 'benchmark.yaml': JSON.stringify(definition), ...gold });
  for (const flags of [['--dry-run'], []]) {
    const { stdout } = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder, ...flags);
    expect(stdout).toMatch(/^warning: .*\[unfit-tokeniser]$/m);
  }
  const again = await site.push(definition, gold);
  expect(again.warnings.map(({ code }: any) => code)).toContain('unfit-tokeniser');
  expect(JSON.stringify(again)).not.toContain('公园');

  // It follows from the gold, which this policy hides.
  const token = await site.user();
  expect((await site.call(`imports/${again.id}`, { token })).status).toBe(404);
  expect(await site.submit(token, 'unfit', { 'zh.txt': 'one\ntwo\nthree\n' })).toMatchObject({
    status: 'scored',
    warnings: [],
  });
});

it('validates on this machine as the server does, without a token', async () => {
  await pushPets(site, 'pets');
  const file = { 'pets.tsv': petsFile(10).replace('3\tdog\n', '') };
  const local = await site.cli(undefined, 'validate', 'pets', folderOf(file), '--json');
  const { problems } = await site.submit(ADMIN_TOKEN, 'pets', file);
  expect(problems).toMatchObject([{ code: 'missing-ids' }]);
  expect(local).toMatchObject({ code: 1, json: { status: 'rejected', problems } });
});
