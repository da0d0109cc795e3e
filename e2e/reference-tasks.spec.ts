import { describeWithReference, readReferenceJson, referencePath } from '@holdout/testing';
import { folderOf } from './support/files.js';
import { holdout } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

/** A case of the reference data, the task that scores it, and its expected score in points. */
const CASES: [folder: string, name: string, task: object, expected: (values: any) => number][] = [
  ['classification', 'AG News test, TF-IDF seed 1', { preset: 'ag-news' }, (v) => 100 * v.accuracy],
  [
    'squad',
    'SQuAD 2.0 dev, bert-single',
    { preset: 'squad-2.0', metrics: 'token-f1' },
    (v) => v.f1,
  ],
  [
    'squad',
    'SQuAD 1.1 dev, bert-ensemble',
    { preset: 'squad-1.1', metrics: 'exact-match' },
    (v) => v.exact_match,
  ],
  [
    'ner',
    'WNUT-17 arcada, default mode',
    { type: 'sequence-labelling', metrics: 'entity-f1' },
    (v) => 100 * v.micro.f1,
  ],
  ['translation', 'multi30k/mbart50/bleu-13a', { preset: 'multi30k' }, (v) => v.score],
  [
    'summarization',
    'headlines/sys1/no-stem',
    { type: 'generation', metrics: { id: 'rougeL', stem: false } },
    (v) => 100 * v.rougeL.fmeasure,
  ],
  ['retrieval', 'adhoc/default', { type: 'retrieval', metrics: 'map' }, (v) => 100 * v.all.map],
  [
    'language-modelling',
    'wikipedia/sys1/per-token',
    { type: 'language-modelling', metrics: 'bits-per-byte' },
    (v) => v.bits_per_byte,
  ],
  [
    'embeddings',
    'glove-twitter/wordsim353/submitted-scores',
    { type: 'word-similarity', metrics: 'spearman' },
    (v) => 100 * v.spearman,
  ],
  [
    'embeddings',
    'glove-twitter/questions-words/default',
    { type: 'word-analogy', metrics: 'accuracy' },
    (v) => (100 * v.correct) / v.questions,
  ],
];

describeWithReference('real files, from push to board', () => {
  let site: Site;
  let count = 0;
  beforeAll(async () => {
    site = await Site.create();
  });

  it.each(CASES)('%s: %s', async (folder, name, keys, expected) => {
    const found = readReferenceJson(folder, 'cases.json').find((one: any) => one.name === name);
    const gold = [found.gold].flat().map((path) => referencePath(folder, path));
    const file = referencePath(folder, found.predictions);
    const slug = `real-${++count}`;
    const definition = { slug, title: name, feedback: 'full', tasks: { name: 'T', gold, ...keys } };
    const benchmark = folderOf({ 'benchmark.yaml': JSON.stringify(definition) });

    const pushed = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', benchmark, '--json');
    expect(pushed.json).toMatchObject({ status: 'imported', problems: [] });
    const [checked, submitted, offline] = await Promise.all([
      site.cli(undefined, 'validate', slug, file, '--json'),
      site.cli(ADMIN_TOKEN, 'submit', slug, file, '--name', name, '--json'),
      holdout(['score', '--benchmark', benchmark, file, '--json']),
    ]);
    expect(checked.json).toMatchObject({ status: 'valid', problems: [] });
    expect(submitted.json).toMatchObject({ status: 'scored', problems: [] });
    const score = expect.closeTo(expected(found.expected), 9);
    expect((await site.board(slug)).entries[0].score.median).toEqual(score);
    expect(offline.json.result.score.median).toEqual(score);
  });

  it('superglue: the official submission, with the diagnostic sets beside the average', async () => {
    const cases = readReferenceJson('superglue', 'cases.json');
    const tasks = cases
      .filter(({ options }: any) => options.task)
      .map(({ options, gold }: any) => ({
        name: options.task,
        gold: referencePath('superglue', gold),
      }));
    const definition = {
      slug: 'superglue',
      title: 'SuperGLUE',
      feedback: 'full',
      preset: 'superglue',
      tasks,
    };
    const benchmark = folderOf({ 'benchmark.yaml': JSON.stringify(definition) });
    const files = referencePath('superglue', 'submission');

    const pushed = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', benchmark, '--json');
    expect(pushed.json).toMatchObject({ status: 'imported', problems: [] });
    const [, offline] = await Promise.all([
      site.cli(ADMIN_TOKEN, 'submit', 'superglue', files, '--name', 'Noisy', '--json'),
      holdout(['score', '--benchmark', benchmark, files, '--json']),
    ]);
    const { expected } = cases.find(({ metric }: any) => metric === 'superglue-average');
    const score = expect.closeTo(100 * expected.score, 9);
    expect((await site.board('superglue')).entries[0].score.median).toEqual(score);
    expect(offline.json.result.score.median).toEqual(score);
  });
});
