import {
  parseDefinition,
  sampleSubmission,
  summariseTasks,
  validateSubmission,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { benchmarkOf, codes, type Files, problemsOf, sourceOf, yamlOf } from './harness.js';
import { parquetOf } from './samples/rows.js';

const lines = (...rows: string[]) => rows.map((row) => `${row}\n`).join('');

const PETS = { type: 'classification', labels: ['cat', 'dog, big'], metrics: 'accuracy' };
const GOLD = lines('id\tlabel', 'a\tcat', 'b\tdog, big', 'c\tcat', 'd\tcat');
const NAMES = { id: 'PetID', label: 'Pred_Pet' };

async function named(predictions: object, task: object = PETS, gold = GOLD) {
  const tasks = [{ name: 'T', gold: 'gold.tsv', files: 'pred.csv', predictions, ...task }];
  const benchmark = await benchmarkOf({ tasks }, { 'gold.tsv': gold });
  return { ...benchmark, send: (file: string | Buffer) => benchmark.submit({ 'pred.csv': file }) };
}

const outcome = ({ result, problems, warnings }: any) => [
  result?.score.median,
  ...codes([...problems, ...warnings]),
];

/** The names in the sample, which must be valid for every track with no warning of its format. */
async function checkSample({ manifest }: any, tracks = [manifest.tasks.map((t: any) => t.name)]) {
  const zip = sourceOf('sample.zip', await sampleSubmission(manifest));
  const bundles = await openUploads([zip], DEFAULT_LIMITS);
  for (const tasks of tracks) {
    const found = await validateSubmission(manifest, { name: 'x', tasks }, bundles, DEFAULT_LIMITS);
    expect(found.problems).toEqual([]);
    expect(codes(found.warnings)).not.toContain('joined-by-position');
    expect(found.runs).toHaveLength(tasks.length * manifest.seeds);
  }
  const files = bundles[0].members.map(async (one) => [one.name, String(await one.read())]);
  return Object.fromEntries(await Promise.all(files));
}

describe('named columns', () => {
  // Three of four are right, and the rows are out of order.
  const CLEAN = lines('PetID,Pred_Pet', 'd,cat', 'b,"dog, big"', 'a,"dog, big"', 'c,cat');
  const ROWS = [
    ['d', 'cat'],
    ['b', 'dog, big'],
    ['a', 'dog, big'],
    ['c', 'cat'],
  ];
  const table = (header: string | undefined, row: (id: string, pet: string) => string) =>
    lines(...(header === undefined ? [] : [header]), ...ROWS.map(([id, pet]) => row(id, pet)));

  it.each([
    ['as it is', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    [
      'as Parquet',
      parquetOf({ Pred_Pet: ROWS.map(([, pet]) => pet), PetID: ROWS.map(([id]) => id) }),
    ],
    ['below a title', `My run\n\n${CLEAN}`],
    ['in another spelling and order', table(' pred pet ;PETID', (id, pet) => `${pet};${id}`)],
    ['as JSON Lines', table(undefined, (PetID, Pred_Pet) => JSON.stringify({ Pred_Pet, PetID }))],
    [
      'beside the usual names',
      table('id\tprediction\tPetID\tPred_Pet', (id, pet) => `a\tcat\t${id}\t${pet}`),
    ],
  ])('scores a file %s', async (_, file) => {
    expect(outcome(await (await named(NAMES)).send(file))).toEqual([75]);
  });

  it("prefers the listed file to others with the task's name", async () => {
    const found = await (await named(NAMES)).submit({ 'pred.csv': CLEAN, 'pred_T_b.csv': 'x' });
    expect(outcome(found)).toEqual([75]);
    expect(found.ignored).toEqual(['pred_T_b.csv']);
  });

  it('refuses a file that lacks one, with the names wanted and found', async () => {
    const { send } = await named(NAMES);
    const { problems } = await send(table('PetID\tprediction', (id, pet) => `${id}\t${pet}`));
    expect(problems).toEqual([
      {
        code: 'missing-column',
        file: 'pred.csv',
        message:
          'This file lacks "Pred_Pet". Found "PetID", "prediction". T reads the id from "PetID" and the prediction from "Pred_Pet".',
      },
    ]);
  });

  const plain = (id: string, pet: string) => `${id}\t${pet}`;
  const run = (id: string, pet: string) => `x\t${id}\t${pet}\trun`;
  const IN_ORDER = ['dog, big', 'dog, big', 'cat', 'cat'].map((pet) => `"${pet}"`);
  it.each(
    [
      [NAMES, table('id\tPred_Pet', plain), undefined, 'missing-column'],
      [NAMES, table(undefined, plain), undefined, 'missing-column'],
      [NAMES, lines('Pred_Pet', ...IN_ORDER), undefined, 'missing-column'],
      [
        NAMES,
        table('PetID\tPred_Pet\tPred_Pet', (id, pet) => `${plain(id, pet)}\tcat`),
        undefined,
        'ambiguous-column',
      ],
      [{ id: 1, label: 2, header: false }, table(undefined, run), 75],
      [
        { id: 1, label: 2, header: false },
        table('t\ti\tp\tr', run),
        undefined,
        'unexpected-header',
      ],
      [{ id: 1, label: 2, header: false }, table(undefined, plain), undefined, 'missing-column'],
      [{ id: 1, label: 2, header: true }, table('t\tprediction\tid\tr', run), 75],
      [{ id: 1, label: 2, header: true }, table(undefined, run), undefined, 'missing-header'],
      [{ id: 1, label: 2 }, table(undefined, run), 75],
      [{ id: 1, label: 2 }, table('t\ti\tp\tr', run), 75],
      [{ id: 0, label: 'pet' }, table('\tpet', plain), 75],
      [{ id: 0, label: 'pet' }, lines('pet', ...IN_ORDER), undefined, 'missing-column'],
      [{ id: 'PetID' }, table('PetID\tprediction', plain), 75],
      [{ label: 'pet' }, lines('pet', ...IN_ORDER), 75],
      [{ label: 'pet' }, table('key\tpet', plain), 75],
      [
        { label: 'pet' },
        table('key\tpet', plain).replace('d\t', 'e\t'),
        undefined,
        'unknown-ids',
        'missing-ids',
      ],
      [
        { label: 'pet' },
        lines('pet\tnote', ...IN_ORDER.map((pet) => `${pet}\tx`)),
        75,
        'joined-by-position',
      ],
      [{ label: 0, header: false }, lines(...IN_ORDER), 75],
      [
        { label: 0, header: false },
        lines('cat,1', 'cat,2', 'cat,3', 'cat,4'),
        undefined,
        'ambiguous-column',
      ],
      [{ label: 2, header: false }, table(undefined, run), 75],
      [{ label: 'cat' }, table('key\tcat', plain), 75],
    ].map(([format, file, ...expected]) => [format, file, expected] as any),
  )('%j reads %j', async (format, file, expected) => {
    const { send, testSet } = await named(format);
    expect(outcome(await send(file))).toEqual(expected);
    await checkSample(testSet);
  });

  it('reads the named column of a file that the fast path could take', async () => {
    const task = { ...PETS, labels: [0, 1] };
    const gold = lines('label', '1', '0');
    const file = lines('n,p', '0,1', '1,0');
    expect(outcome(await (await named({ id: 'n', label: 'p' }, task, gold)).send(file))).toEqual([
      100,
    ]);
    const swapped = await named({ id: 'p', label: 'n' }, task, gold);
    expect(outcome(await swapped.send(lines('n,p', '0,0', '1,1')))).toEqual([0]);
    const bare = await named({ id: 0, label: 1 }, task, gold);
    for (const text of [file, lines('0,1', '1,0')])
      expect(outcome(await bare.send(text))).toEqual([100]);
  });
});

describe('each type', () => {
  const TEXTS = lines('id\tlabel', 'a\tthe red cat', 'b\ta dog');
  const DOCUMENTS = lines('{"id":"a","text":"the cat sat"}', '{"id":"b","text":"on"}');
  const PAIRS = lines('cat\tdog\t9', 'car\tbus\t8', 'cat\tcar\t2');
  const QRELS = lines('topic\ttweet\tworth', 't\tx\t1', 't\ty\t0', 't\tz\t1');
  const generation = { type: 'generation', metrics: 'rouge1' };
  const likelihood = { type: 'language-modelling', metrics: 'token-perplexity' };
  const similarity = { type: 'word-similarity', metrics: 'spearman' };
  const retrieval = {
    type: 'retrieval',
    metrics: 'map',
    columns: { id: 'topic', document: 'tweet', label: 'worth' },
  };
  const KV = { id: 'K', label: 'V' };

  it.each([
    [
      { type: 'regression', metrics: 'spearman' },
      lines('id,label', 'a,1', 'b,2', 'c,3'),
      KV,
      lines('K;score;V', 'c;3;0,2', 'a;1;0,1', 'b;2;0,3'),
      50,
    ],
    [generation, TEXTS, KV, lines('K,prediction,V', 'b,a dog,no', 'a,no,the red cat'), 50],
    [generation, TEXTS, { label: 0, header: false }, lines('the red cat', 'no'), 50],
    [
      { type: 'extractive-qa', metrics: 'exact-match' },
      TEXTS,
      { id: 'qid', label: 'V' },
      lines('qid,start_char,V', 'b,0,dog', 'a,0,cat'),
      50,
    ],
    [
      likelihood,
      DOCUMENTS,
      { id: 0, label: 2, tokens: 1, header: false },
      lines('b,1,-3', 'a,3,-5'),
      Math.exp(2),
    ],
    [likelihood, DOCUMENTS, KV, lines('K,loss,V', 'b,1,[-3]', 'a,1,"[-1,-2,-2]"'), Math.exp(2)],
    [
      similarity,
      PAIRS,
      { word1: 'A', word2: 'B', label: 'V' },
      lines('V,A,B,score', '1,cat,car,2', '2,dog,cat,9', '3,car,bus,8'),
      50,
    ],
    [similarity, PAIRS, KV, lines('K,V', '2,1', '0,2', '1,3'), 50],
    // The relevant documents are first and third: (1/1 + 2/3) / 2.
    [
      retrieval,
      QRELS,
      { id: 0, document: 1, label: 2, header: false },
      lines('t\ty\t2\tr', 't\tx\t3\tr', 't\tz\t1\tr'),
      250 / 3,
    ],
    [
      retrieval,
      QRELS,
      { id: 0, document: 1, label: 2 },
      lines('t x 3 r', 't y 2 r', 't z 1 r'),
      250 / 3,
    ],
    [
      retrieval,
      QRELS,
      { id: 'K', document: 'D', label: 'V' },
      lines('D,K,V,score', 'y,t,2,0', 'x,t,3,1', 'z,t,1,2'),
      250 / 3,
    ],
  ])('%j on %j reads %j', async (task, gold, format, file, score) => {
    const { send, testSet } = await named(format, task, gold);
    const { problems, result } = await send(file);
    expect(problems).toEqual([]);
    expect(result!.score.median).toBeCloseTo(score, 9);
    await checkSample(testSet);
    for (const files of ['p.txt', 'p.json', 'p.jsonl', 'out/*.tsv', []]) {
      await checkSample((await named(format, { ...task, files }, gold)).testSet);
    }
    if ('id' in format && typeof format.id === 'string') {
      const usual = await send(file.replace('V', 'label'));
      expect(codes(usual.problems)).toEqual(['missing-column']);
    }
  });
});

describe('tasks that share a file', () => {
  const task = (name: string, keys: object = {}) => ({
    name,
    type: 'classification',
    labels: ['x', 'y'],
    metrics: 'accuracy',
    gold: 'gold.csv',
    columns: { label: name },
    files: 'submission.csv',
    predictions: { label: name },
    ...keys,
  });
  const gold = {
    'gold.csv': lines(',hazard,product', '0,x,x', '1,y,x', '2,x,y', '3,y,y'),
    'short.csv': lines('product', 'x', 'y'),
  };
  const open = (keys: object = {}) =>
    benchmarkOf({ tasks: [task('hazard'), task('product')], ...keys }, gold);
  const FILE = lines(',hazard,product', '3,y,x', '0,x,x', '1,y,y', '2,y,y');
  const medians = ({ result, problems }: any) =>
    result ? Object.values<any>(result.tasks).map(({ score }) => score.median) : codes(problems);

  it.each<[Files, unknown[]]>([
    [{ 'submission.csv': FILE }, [75, 50]],
    [{ 'food-hazard/Submission.csv': FILE }, [75, 50]],
    [{ 'my-run.csv': FILE }, [75, 50]],
    [{ 'submission.csv': '' }, ['empty-file']],
    [{ 'hazard/submission.csv': FILE, 'product/submission.csv': gold['gold.csv'] }, [75, 100]],
    [{ 'submission.csv': lines('hazard', 'x', 'x', 'x', 'x') }, ['missing-column']],
    [
      { 'a/submission.csv': FILE, 'b/submission.csv': FILE },
      ['duplicate-files', 'duplicate-files'],
    ],
  ])('read their own columns of %j', async (files, expected) => {
    expect(medians(await (await open()).submit(files))).toEqual(expected);
  });

  it('need only the column of a track with one of them', async () => {
    const { submit } = await open();
    const files = { 'submission.csv': lines('product', 'x', 'x', 'y', 'x') };
    expect(medians(await submit(files, { name: 'p', tasks: ['product'] }))).toEqual([75]);
  });

  it('have one file a seed, in submissions, the sample and messages', async () => {
    const { submit, testSet } = await open({ seeds: 2 });
    const files = { 'seed-1/submission.csv': FILE, 'seed-2/submission.csv': gold['gold.csv'] };
    expect(medians(await submit(files))).toEqual([87.5, 75]);
    const text = lines('hazard,product', 'x,x', 'y,y', 'x,x', 'y,y');
    expect(await checkSample(testSet, [['hazard'], ['product'], ['hazard', 'product']])).toEqual({
      'seed-1/submission.csv': text,
      'seed-2/submission.csv': text,
    });
    const { problems } = await submit({ 'README.md': '', 'model.py': '' });
    expect(problems[0].message).toContain('named like seed-1/submission.csv');
    expect(summariseTasks(testSet.manifest)[0]).toMatchObject({
      predictions: { label: 'hazard', header: true },
      format: `hazard reads the prediction from "hazard", in the test set's order.`,
    });
  });

  it.each([
    [{ predictions: undefined }, 'bad-value', 'a column of its own'],
    [{ predictions: { label: 'Hazard' } }, 'bad-value', 'a column of its own'],
    [{ predictions: { label: 2 } }, 'bad-value', 'a column of its own'],
    [{ predictions: { id: 0, label: 'product' } }, 'bad-value', 'apart from `label`'],
    [{ gold: 'short.csv' }, 'different-examples', 'the same ids'],
    [{ files: '*.csv' }, 'ambiguous-task', 'match it too'],
  ])('are refused if one has %j', async (keys, code, words) => {
    const problems = await problemsOf(() =>
      open({ tasks: [task('hazard'), task('product', keys)] }),
    );
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  it('share it with a program, whose ids the sample has too', async () => {
    const program = {
      name: 'official',
      type: 'program',
      gold: 'gold.csv',
      program: { path: 'score.sh', command: 'sh score.sh' },
      rows: { id: 0 },
      metrics: { id: 'score', direction: 'higher' },
      files: 'submission.csv',
    };
    const tasks = [program, task('hazard', { weight: 0 }), task('product', { weight: 0 })];
    const { testSet } = await benchmarkOf({ tasks }, { ...gold, 'score.sh': 'true' });
    expect(await checkSample(testSet, [['official'], ['official', 'hazard', 'product']])).toEqual({
      'submission.csv': lines('id,hazard,product', '0,x,x', '1,y,y', '2,x,x', '3,y,y'),
    });
  });

  it('are told apart by folders, as before, if neither names a format', async () => {
    const tasks = ['hazard', 'product'].map((name) => task(name, { predictions: undefined }));
    const { submit, bytes } = await open({ tasks });
    const file = lines('prediction', 'x', 'y', 'x', 'y');
    const files = { 'hazard/submission.csv': file, 'product/submission.csv': file };
    expect(medians(await submit(files))).toEqual([100, 50]);
    expect(medians(await submit({ 'submission.csv': file }))).toEqual(['ambiguous-task']);
    expect(String(bytes)).not.toContain('predictions');
  });
});

it.each([
  [
    { type: 'sequence-labelling', metrics: 'entity-f1', labels: undefined, predictions: NAMES },
    'no columns to name',
  ],
  [
    { type: 'retrieval', metrics: 'map', labels: undefined, predictions: NAMES },
    '{ id, document, label }',
  ],
  [
    { type: 'retrieval', metrics: 'map', labels: undefined, columns: { id: 0, label: 1 } },
    'all three',
  ],
  [{ columns: { document: 1 } }, 'does not take this key'],
  [{ predictions: { ...NAMES, tokens: 2 } }, '{ id, label }'],
  [{ predictions: { id: 'a b', label: 'A_B' } }, 'the column of `id` too'],
  [{ predictions: { id: 0, label: 'p', header: false } }, 'has no name'],
  [{ predictions: { id: 0, header: false } }, 'is required'],
  [{ predictions: { label: 1e9 } }, 'from 0 to 99'],
  [{ predictions: NAMES, files: '../p.csv' }, 'within the submission'],
])('refuses a task with %j', async (keys, words) => {
  const tasks = [{ name: 'T', gold: 'gold.tsv', ...PETS, ...keys }];
  const problems = await problemsOf(() => parseDefinition(yamlOf({ tasks })));
  expect(problems).toMatchObject([{ message: expect.stringContaining(words) }]);
});
