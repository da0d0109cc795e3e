import { DEFAULT_LIMITS, fileSource } from '@holdout/formats';
import { importTestSet, parseDefinition, readExamples } from '@holdout/benchmark';
import { auditTask } from '@holdout/leakage';
import {
  describeWithReference,
  readReferenceJson,
  referencePath,
} from '../../testing/reference-data.js';

const GLUE = ['CoLA', 'SST-2', 'MRPC', 'STS-B', 'QQP', 'MNLI-m', 'MNLI-mm', 'QNLI', 'RTE', 'WNLI'];

async function audit(folder: string, name: string, keys: object) {
  const yaml = JSON.stringify({ slug: 'test', title: 'Test', feedback: 'full', ...keys });
  const [phase] = parseDefinition(yaml).phases;
  const task = phase.tasks.find((one) => one.name === name)!;
  const open = (path: string) => fileSource(referencePath(folder, path));
  const { testSet } = await importTestSet({ ...phase, tasks: [task] }, open, DEFAULT_LIMITS);
  const examples = await readExamples(task, testSet, open, DEFAULT_LIMITS);
  expect(examples.warnings).toEqual([]);
  return auditTask(examples);
}

const rowsOf = (matches: { id: string }[]) =>
  [...new Set(matches.map(({ id }) => Number(id)))].sort((a, b) => a - b);

describeWithReference('an audit of real data', () => {
  it.each([
    ['CoLA', 16, undefined],
    ['SST-2', 0, undefined],
    ['MRPC', 0, 43],
    ['STS-B', 6, 255],
    ['RTE', 0, 105],
    ['WNLI', 0, 65],
  ])('finds the overlap of %s', async (name, exact, sharing) => {
    const known = readReferenceJson('glue/train-dev-overlap.json').find(
      ({ task }) => task === name,
    );
    const tasks = GLUE.map((one) => ({ name: one, gold: known.dev, train: known.train }));
    const { counts, duplicates } = await audit('glue', name, { preset: 'glue-official', tasks });

    expect(counts).toMatchObject({ testRows: known.devRows, trainRows: known.trainRows, exact });
    expect(rowsOf(duplicates.filter((match) => match.exact))).toEqual(known.exactDevRows);
    expect(rowsOf(duplicates.filter(({ kind }) => kind !== 'near'))).toEqual(
      expect.arrayContaining(known.normalisedDevRows),
    );
    expect(counts.sharedFields).toBe(sharing ? known.devRowsSharingAnyNormalisedSentence : 0);
    expect(counts.sharedFields).toBe(sharing ?? 0);
  });

  it.each([
    ['de', { inputs: 'test_2016_flickr.de' }],
    ['en', {}],
  ])('finds no copy in Multi30k (%s)', async (language, keys) => {
    const known = readReferenceJson('translation/multi30k/overlap.json');
    const train = ['train.de.gz', 'train.en.gz'];
    const { counts, duplicates } = await audit('translation/multi30k', 'Multi30k', {
      preset: 'multi30k',
      tasks: [{ name: 'Multi30k', gold: 'test_2016_flickr.en', train, ...keys }],
    });
    expect(counts).toMatchObject({
      testRows: 1000,
      trainRows: known.train_lines[language],
      exact: 0,
    });
    expect(rowsOf(duplicates.filter(({ kind }) => kind !== 'near'))).toEqual(
      known[language].test_lines_in_train_ignoring_case_and_non_alphanumerics,
    );
  });
});
