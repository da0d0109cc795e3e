import { join } from 'node:path';
import { DEFAULT_LIMITS, fileSource, readTable } from '@holdout/formats';
import { describeWithReference, readReferenceJson, referencePath } from '@holdout/testing';
import { folderOf } from './support/files.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

async function push(slug: string, keys: object, files = {}) {
  const definition = JSON.stringify({ slug, title: slug, feedback: 'full', ...keys });
  const folder = folderOf({ 'benchmark.yaml': definition, ...files });
  const pushed = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder, '--json');
  expect(pushed.json).toMatchObject({ status: 'imported', problems: [] });
}

/** Each task's score, from 0 to 1. The files must pass without a warning. */
async function submit(slug: string, ...args: string[]) {
  const { json } = await site.cli(ADMIN_TOKEN, 'submit', slug, ...args, '--name', 'Run', '--json');
  expect(json).toMatchObject({ status: 'scored', problems: [] });
  expect(json.warnings.filter(({ file }: any) => file)).toEqual([]);
  const tasks = Object.entries<any>(json.result.tasks);
  return Object.fromEntries(tasks.map(([name, { score }]) => [name, score.median / 100]));
}

const near = (value: number) => expect.closeTo(value, 9);

it('scores two tasks from one file a seed, and shows the format', async () => {
  const gold = ',kind,size\n0,x,x\n1,y,x\n2,x,y\n3,y,y\n';
  const tasks = ['kind', 'size'].map((name, at) => ({
    name,
    type: 'classification',
    labels: ['x', 'y'],
    metrics: 'accuracy',
    gold: 'gold.csv',
    columns: { label: name },
    files: 'run.tsv',
    predictions: { id: 0, label: at + 1, header: false },
  }));
  const tracks = [
    { name: 'both', tasks: ['kind', 'size'] },
    { name: 'size', tasks: ['size'] },
  ];
  await push('invented', { seeds: 2, tasks, tracks }, { 'gold.csv': gold });
  const runs = folderOf({
    'seed-1/run.tsv': '3\ty\tx\n0\tx\tx\n1\ty\ty\n2\ty\ty\n',
    'seed-2/run.tsv': '0\tx\tx\n1\ty\tx\n2\tx\ty\n3\ty\ty\n',
  });
  const saved = folderOf({});
  const [both, one, shown] = await Promise.all([
    submit('invented', runs, '--track', 'both'),
    submit('invented', runs, '--track', 'size'),
    site.cli(undefined, 'benchmark', 'show', 'invented'),
    site.cli(ADMIN_TOKEN, 'benchmark', 'download', 'invented', saved),
  ]);
  expect(both).toEqual({ kind: 0.875, size: 0.75 });
  expect(one).toEqual({ size: 0.75 });
  expect(shown.stdout).toContain(
    'run.tsv: size reads the id from column 0 and the prediction from column 2, counting from 0, with no header.',
  );
  const sample = join(saved, 'sample-submission.zip');
  const checked = await site.cli(
    undefined,
    'validate',
    'invented',
    sample,
    '--track',
    'both',
    '--json',
  );
  expect(checked.json).toMatchObject({ status: 'valid', problems: [] });
});

describeWithReference('shared tasks, from their official files', () => {
  const path = (name: string) => referencePath('shared-tasks', name);
  const casesOf = (task: string): any[] =>
    readReferenceJson('shared-tasks', 'cases.json').filter((one: any) => one.task === task);

  it('relatedness in three languages', async () => {
    const tasks = [
      {
        each: ['eng', 'amh', 'hau'],
        type: 'regression',
        metrics: 'spearman',
        gold: path('relatedness/{each}_test_with_labels.csv'),
        columns: { id: 'PairID', label: 'Score' },
        files: 'pred_{each}_a.csv',
        predictions: { id: 'PairID', label: 'Pred_Score' },
      },
    ];
    await push('relatedness', { tasks });
    const [eng, amh, hau] = casesOf('relatedness').map(({ expected }) => near(expected.spearman));
    expect(await submit('relatedness', path('relatedness/predictions'))).toEqual({ eng, amh, hau });
  });

  it('the two macro F1s of food hazards, from one file', async () => {
    const [{ gold, predictions, expected }] = casesOf('food-hazards');
    const table = await readTable(fileSource(path(gold), gold), {
      limits: DEFAULT_LIMITS,
      headerNames: ['title'],
    });
    const tasks = ['hazard', 'product'].map((name) => {
      const label = `${name}-category`;
      const labels = new Set<string>();
      table.forEachRow((cells) => labels.add(cells[table.header!.indexOf(label)]));
      return {
        name,
        type: 'classification',
        labels: [...labels].sort(),
        metrics: 'macro-f1',
        gold: path(gold),
        columns: { label },
        files: 'submission.csv',
        predictions: { label },
      };
    });
    await push('food-hazards', { tasks });
    expect(await submit('food-hazards', path(predictions))).toEqual({
      hazard: near(expected['hazard-macro-f1']),
      product: near(expected['product-macro-f1']),
    });
  });

  it('check-worthiness, from a run without a header', async () => {
    const [{ gold, predictions, expected }] = casesOf('check-worthiness');
    const tasks = {
      name: 'claims',
      type: 'retrieval',
      metrics: 'map',
      gold: path(gold),
      columns: { id: 'topic_id', document: 'tweet_id', label: 'check_worthiness' },
      predictions: { id: 0, document: 1, label: 2, header: false },
    };
    await push('check-worthiness', { tasks });
    expect(await submit('check-worthiness', path(predictions))).toEqual({
      claims: near(expected['average-precision']),
    });
  });
});
