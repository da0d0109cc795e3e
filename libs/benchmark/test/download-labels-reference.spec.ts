import { readdirSync } from 'node:fs';
import { finderInDownload, type TestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import {
  describeWithReference,
  GLUE_DEV_FILES,
  readReference,
  readReferenceJson,
  referencePath,
} from '@holdout/testing';
import { benchmarkOf, oneTask, sourceOf } from './harness.js';

const found = async (testSet: TestSet, content: string | Buffer) =>
  (await finderInDownload(sourceOf('download', content), DEFAULT_LIMITS))(testSet);
const places = async (testSet: TestSet, content: string | Buffer) =>
  (await found(testSet, content)).map(({ where }) => where);
const filesIn = (folder: string, pattern = /./) =>
  readdirSync(referencePath(folder))
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);

describeWithReference('labels in real downloads', () => {
  it("finds each GLUE task's labels in its own file alone, and in no model's predictions", async () => {
    const names = Object.keys(GLUE_DEV_FILES);
    const gold = Object.fromEntries(
      names.map((name) => [name, readReference('glue/dev', GLUE_DEV_FILES[name])]),
    );
    const tasks = names.map((name) => ({ name, gold: name }));
    const { testSet } = await benchmarkOf({ preset: 'glue-official', tasks }, gold);
    for (const task of names) expect(await found(testSet, gold[task])).toMatchObject([{ task }]);
    for (const file of filesIn('glue/dev-submissions/bertlike/seed-1')) {
      expect(await found(testSet, readReference(file))).toEqual([]);
    }
  });

  it("finds SQuAD's answers, but not its passages or a model's answers", async () => {
    const squad = readReferenceJson('squad/dev-v1.1.json.gz');
    const { testSet } = await oneTask(
      { type: 'extractive-qa', metrics: ['exact-match'] },
      JSON.stringify(squad),
    );
    const questions = squad.data.flatMap(({ paragraphs }) => paragraphs.flatMap(({ qas }) => qas));
    const byId = Object.fromEntries(questions.map(({ id, answers }) => [id, answers.at(-1).text]));
    const inputs = JSON.stringify(squad, (key, value) => (key === 'answers' ? [] : value));
    expect(await places(testSet, JSON.stringify(squad))).toHaveLength(1);
    expect(await places(testSet, JSON.stringify(byId))).toHaveLength(1);
    expect(await places(testSet, inputs)).toEqual([]);
    expect(
      await places(testSet, readReference('squad/predictions/v1.1-bert-ensemble.json.gz')),
    ).toEqual([]);
  });

  it("finds CoNLL's tags, but not those of a tagger with an F1 above 90", async () => {
    const both = readReference('ner/conll2003/elmo-lstm-crf.iob2.conll.gz').toString();
    const { testSet } = await oneTask({ preset: 'conll-2003' }, both.replace(/ \S+$/gm, ''));
    expect(await places(testSet, both)).toEqual(['column 2']);
    expect(await places(testSet, both.replace(/ \S+ /g, ' '))).toEqual([]);
  });

  it.each([
    [
      'ner/wnut17/gold.conll',
      { type: 'sequence-labelling', metrics: ['entity-f1'] },
      'column 2',
      'ner/wnut17',
      /^(?!gold).*conll/,
    ],
    [
      'translation/wmt22/generaltest2022.de-en.ref.A.en',
      { type: 'generation', metrics: ['chrf'] },
      'column 1',
      'translation/wmt22',
      /de-en\.(hyp|src|ref\.B)/,
    ],
    [
      'shared-tasks/relatedness/eng_test_with_labels.csv',
      { type: 'regression', metrics: ['spearman'], columns: { id: 'PairID', label: 'Score' } },
      'the column "Score"',
      'shared-tasks/relatedness/predictions',
      /csv/,
    ],
    [
      'shared-tasks/emotions/deu.csv',
      { type: 'classification', metrics: ['accuracy'], labels: [0, 1], columns: { label: 'joy' } },
      'the column "joy"',
      'shared-tasks/emotions/predictions',
      /csv/,
    ],
    [
      'embeddings/wordsim353.tsv',
      { type: 'word-similarity', metrics: ['spearman'] },
      'the column "Human (mean)"',
      'embeddings/predictions',
      /tsv/,
    ],
    [
      'embeddings/questions-words.txt',
      { type: 'word-analogy', metrics: ['accuracy'] },
      'column 4',
      'embeddings/predictions',
      /txt/,
    ],
  ])('finds %s, and nothing in the files beside it', async (path, task, where, folder, pattern) => {
    const gold = readReference(path);
    const name = path.split('/').at(-1)!;
    const { testSet } = await benchmarkOf(
      { tasks: [{ name: 'T', gold: name, ...task }] },
      { [name]: gold },
    );
    expect(await places(testSet, gold)).toEqual([where]);
    const others = filesIn(folder, pattern);
    expect(others).not.toEqual([]);
    for (const file of others) expect(await places(testSet, readReference(file))).toEqual([]);
  });
});
