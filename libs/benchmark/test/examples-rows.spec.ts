import { gzipSync } from 'node:zlib';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { importTestSet, parseDefinition, readExamples } from '@holdout/benchmark';
import { describeWithReference, readReference } from '../../../testing/reference-data.js';
import { examplesIn, examplesOf, jsonLines, row } from './examples-harness.js';
import { codes, type Files, problemsOf, sourceOf, yamlOf } from './harness.js';

const TASK = { type: 'classification', labels: ['no', 'yes'], metrics: ['accuracy'], gold: 'gold' };
const GOLD = 'id\ttext\tlabel\nb\tSecret B\tyes\na\tSecret A\tno\n';
const LABELS = 'id\tlabel\nb\tyes\na\tno\n';
const TEST = [row('a', 'Secret A', 'no'), row('b', 'Secret B', 'yes')];

const read = (keys: object, files: Files) =>
  examplesOf({ ...TASK, ...keys }, { gold: GOLD, ...files });
const glue = (name: string, keys: object, files: Files) =>
  examplesIn({ preset: 'glue-dev-8', tasks: [{ name, gold: 'gold', ...keys }] }, files, name);

describe('test rows', () => {
  it.each([
    ['by id', 'text\tid\nSecret A\ta\nOther\tc\nSecret B\tb\n', []],
    ["in the gold file's order", 'text\nSecret B\nSecret A\n', ['joined-by-position']],
  ])('are joined to inputs %s', async (_, inputs, warnings) => {
    const examples = await read({ inputs: 'inputs' }, { gold: LABELS, inputs });
    expect([examples.test, codes(examples.warnings)]).toEqual([TEST, warnings]);
  });

  it('warn where only inputs have ids, which are shuffled positions', async () => {
    const [gold, inputs] = ['label\nno\nyes\n', 'index\ttext\n1\tB\n0\tA\n'];
    const { test, warnings } = await read({ inputs: 'inputs' }, { gold, inputs });
    expect(test).toEqual([row(0, 'A', 'no'), row(1, 'B', 'yes')]);
    expect(codes(warnings)).toEqual(['joined-by-position']);
  });

  it('are not compared with a validation file that is their own', async () => {
    const { validation, warnings } = await read({ validation: 'gold' }, {});
    expect([validation, codes(warnings)]).toEqual([[], ['own-split']]);
  });

  it('follow ids that are positions in another order', async () => {
    const { test } = await read({}, { gold: 'index\ttext\tlabel\n1\tB\tyes\n0\tA\tno\n' });
    expect(test).toEqual([row(0, 'A', 'no'), row(1, 'B', 'yes')]);
  });

  it.each([
    ['unaligned-inputs', { inputs: 'x' }, 'id\ttext\na\tA\nc\tC\n'],
    ['unaligned-inputs', { inputs: 'x' }, 'id\ttext\na\tA\nb\tB\nb\tC\n'],
    ['unaligned-inputs', { inputs: 'x' }, 'text\nA\n'],
    ['ragged-row', { inputs: 'x' }, 'id\ttext\na\tA\nb\tB\tmore\n'],
    ['missing-column', { columns: { text: 'body' } }, ''],
    ['missing-column', { columns: { time: 'day' } }, ''],
    ['ambiguous-column', { columns: { text: 'label' } }, ''],
    ['bad-value', { inputs: 'gold', columns: { text: 'label' } }, ''],
    ['blank-text', { inputs: 'x' }, 'id\ttext\na\t\nb\t \n'],
    ['blank-text', { train: 'x' }, 'text\tlabel\n\tno\n \tyes\n'],
    ['missing-column', { train: 'x' }, 'premise\thypothesis\tlabel\nA\tB\tno\n'],
  ])('give %s for %j, and quote nothing', async (code, keys, x) => {
    const problems = await problemsOf(() => read(keys, { x }));
    expect(codes(problems)).toEqual([code]);
    expect(JSON.stringify(problems)).not.toMatch(/Secret|yes/);
  });

  it('have no text where two sets of names could hold it', async () => {
    const { fieldNames, warnings } = await read({}, { gold: 'text\treview\tlabel\nA\tB\tno\n' });
    expect([fieldNames, codes(warnings)]).toEqual([[], ['no-text']]);
  });

  it('leave out what the version does, and notice another gold file', async () => {
    const [phase] = parseDefinition(yamlOf({ tasks: [{ name: 'T', ...TASK }] })).phases;
    const opening = (text: string) => (path: string) => sourceOf(path, text);
    const { testSet } = await importTestSet(phase, opening(GOLD), DEFAULT_LIMITS);
    const from = (text: string) =>
      readExamples(phase.tasks[0], testSet, opening(text), DEFAULT_LIMITS);
    testSet.isLeftOut = (_, at) => at === 0;
    expect((await from(GOLD)).test).toEqual([TEST[1]]);
    expect(codes(await problemsOf(() => from(GOLD.replace('\nb', '\nc'))))).toEqual(['other-gold']);
  });
});

describe('training rows', () => {
  it('may be broken, ignored or of another label, in several files', async () => {
    const { train, warnings } = await read(
      { train: ['one.gz', 'two'], ignoreLabels: ['-'] },
      {
        'one.gz': gzipSync('text\tlabel\n"Open\tyes\nbroken\nB\t-\nC\tperhaps\n'),
        two: jsonLines({ text: 'D', label: 'No' }, { text: 'E', label: 'no' }),
      },
    );
    expect(train).toEqual([
      row(0, '"Open', 'yes'),
      row(2, 'B'),
      row(3, 'C'),
      row(4, 'D', 'no'),
      row(5, 'E', 'no'),
    ]);
    expect(warnings).toMatchObject([
      { code: 'rows-skipped', file: 'one.gz', line: 3, message: expect.stringContaining('1 row') },
      { code: 'unknown-labels', line: 5, message: expect.not.stringContaining('perhaps') },
    ]);
  });

  it('are read by position, with or without a header', async () => {
    const { test, train, validation } = await read(
      { train: 't', validation: 'v', columns: { label: 0, text: 1 } },
      { gold: 'yes\tA\nno\tB\n', t: 'verdict\twords\nno\tC\n', v: 'yes\tD\n' },
    );
    expect([test[0], train, validation]).toEqual([
      row(0, 'A', 'yes'),
      [row(0, 'C', 'no')],
      [row(0, 'D', 'yes')],
    ]);
  });

  it('have times as written, or a warning', async () => {
    const { test, train, warnings, dateOrder } = await read(
      { train: 't', validation: 'v', dateOrder: 'day-first' },
      {
        gold: 'text\tlabel\ttime\nA\tno\t03/04/2021\n',
        t: 'time\ttext\tlabel\n2020\tB\tno\n',
        v: 'text\nC\n',
      },
    );
    expect([test[0].time, train[0].time, dateOrder]).toEqual(['03/04/2021', '2020', 'day-first']);
    expect(codes(warnings)).toEqual(['no-time', 'no-labels']);
  });
});

describe('presets', () => {
  it("read an original's train beside an export's test set", async () => {
    const { test, train, fieldNames } = await glue(
      'MNLI-m',
      { train: 'train' },
      {
        gold: 'premise,hypothesis,label,idx\nA,B,2,0\n',
        train: 'index\tsentence1\tsentence2\tlabel1\tgold_label\n7\tC\tD\tneutral\tcontradiction\n',
      },
    );
    expect(fieldNames).toEqual(['premise', 'hypothesis']);
    expect([test, train]).toEqual([
      [row(0, ['A', 'B'], 'contradiction')],
      [row(7, ['C', 'D'], 'contradiction')],
    ]);
  });

  it("read CoLA's headerless train beside a file of labels", async () => {
    const { test, train } = await glue(
      'CoLA',
      { train: 'train', inputs: 'inputs' },
      { gold: '0\t1\n1\t0\n', inputs: 'index\tsentence\n0\tA\n1\tB\n', train: 'gj04\t0\t*\tC\n' },
    );
    expect([test, train]).toEqual([[row(0, 'A', '1'), row(1, 'B', '0')], [row(0, 'C', '0')]]);
  });

  it("join AG News's title and description, and number its classes by file", async () => {
    const { test, train } = await examplesOf(
      { preset: 'ag-news', gold: 'gold', train: 'train' },
      { gold: '"1","Title","Body, more"\n"4","T","B"\n', train: 'text,label\nTitle Body,0\n' },
    );
    expect([test[0], train]).toEqual([
      row(0, 'Title Body, more', 'World'),
      [row(0, 'Title Body', 'World')],
    ]);
  });
});

describeWithReference("GLUE's layouts", () => {
  it.each([
    ['CoLA', 'CoLA.test', '0', 'Bill whistled', false],
    ['SST-2', 'SST-2.test', '0', 'uneasy mishmash', false],
    ['MRPC', 'MRPC.test', '0', "PCCW's chief", true],
    ['STS-B', 'STS-B.test', '', 'A girl is styling', true],
    ['QQP', 'QQP.test', '0', 'Would the idea', true],
    ['QQP', 'QQP.dev', '0', 'Why are African', true],
    ['MNLI-m', 'MNLI-m.test', 'neutral', 'Hierbas', false],
    ['MNLI-mm', 'MNLI-mm.dev', 'neutral', 'Your contribution', false],
    ['QNLI', 'QNLI.test', 'entailment', 'What organization', false],
    ['RTE', 'RTE.test.huggingface-export', 'entailment', 'Mangla was', false],
  ])('%s takes %s as inputs', async (name, file, label, start, symmetric) => {
    const inputs = readReference('glue/layouts', `${file}.tsv`);
    const lines = inputs.toString().trim().split('\n').slice(1);
    const gold = `index\tlabel\n${lines.map((_, at) => `${at}\t${label || at % 2}\n`).join('')}`;
    const examples = await glue(name, { inputs: 'inputs' }, { gold, inputs });
    expect(examples).toMatchObject({ symmetric, warnings: [] });
    expect(examples.test[0].fields[0].slice(0, start.length)).toBe(start);
  });
});
