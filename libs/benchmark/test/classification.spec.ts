import {
  benchmarkOf,
  CLASSES,
  codes,
  cycle,
  NLI,
  NUMBERS,
  oneTask,
  presetTask,
  problemsOf,
  tsv,
} from './harness.js';
import { flatSamples as classSamples } from './samples/classification.js';
import { samples as numberSamples } from './samples/regression.js';
import { parquetOf } from './samples/rows.js';

const [E, N, C] = NLI;

describe.each([
  ['classification', classSamples],
  ['regression', numberSamples],
])('%s', (_, samples) => {
  it.each(samples)('scores each format against gold in $name', async ({ task, gold, score }) => {
    const { submit, warnings } = await benchmarkOf({ tasks: [task] }, gold as any);
    expect(warnings).toEqual([]);
    for (const { predictions } of samples) {
      expect(await submit(predictions as any)).toMatchObject({
        warnings: [],
        result: { score: { median: expect.closeTo(score, 9) } },
      });
    }
  });
});

describe('the breakdown', () => {
  it('has the figures of a worked confusion matrix', async () => {
    const matrix = [
      [50, 5, 5],
      [5, 20, 5],
      [5, 3, 2],
    ];
    const pairs = matrix.flatMap((row, g) =>
      row.flatMap((count, p) => cycle([[NLI[g], NLI[p]]], count)),
    );
    const { send } = await oneTask(
      { ...CLASSES, report: ['micro-f1', 'macro-f1'] },
      tsv(
        pairs.map(([gold]) => gold),
        'label',
      ),
    );
    const { metrics, breakdown } = (await send(tsv(pairs.map(([, predicted]) => predicted))))
      .result!.tasks.T;
    expect(Object.values(metrics).map(({ median }) => median?.toFixed(1))).toEqual([
      '72.0',
      '72.0',
      '56.8',
    ]);
    const [perClass, confusion] = breakdown!;
    expect(perClass.rows[2].name).toBe(C);
    expect(perClass.rows[2].values).toEqual(
      [200 / 12, 20, 400 / 22, 10].map((value) => expect.closeTo(value, 9)),
    );
    expect(confusion.rows.map(({ values }) => values)).toEqual(matrix);
  });

  it('follows the order of the gold file, and leaves out what is not scored', async () => {
    const { send } = await oneTask(
      { ...CLASSES, ignoreLabels: ['-'] },
      `id,label\nz,${E}\ny,-\nx,${N}`,
    );
    const { breakdown } = (await send([E, C, E].join('\n'))).result!.tasks.T;
    expect(breakdown![1].rows.map(({ values }) => values.join(''))).toEqual(['100', '100', '000']);
  });

  it.each([
    [50, ['per-class', 'confusion-matrix']],
    [51, ['per-class']],
  ])('of %d labels has %j', async (count, ids) => {
    const labels = [...Array(count).keys()];
    const { send } = await oneTask({ ...CLASSES, labels }, tsv(labels, 'label'));
    expect((await send(tsv(labels))).result!.tasks.T.breakdown!.map(({ id }) => id)).toEqual(ids);
  });
});

describe('JSON and Parquet', () => {
  const nli = () => oneTask(CLASSES, tsv(NLI, 'label'));

  it.each([
    ['a map', JSON.stringify({ 2: C, 0: E, 1: N })],
    ["pandas' index", parquetOf({ prediction: [C, E, N], __index_level_0__: [2n, 0n, 1n] })],
    ["a pipeline's output", JSON.stringify(NLI.map((label) => ({ label, score: 0.9 })))],
  ])('are joined rightly from %s', async (_, file) => {
    expect((await (await nli()).send(file)).result?.score.median).toBe(100);
  });

  it.each([
    ['probabilities', '[[0.1, 0.2, 0.7], [1, 0, 0], [0.5, 0.5, 0]]'],
    ['probabilities', '[[1, 0, 0], [0, 1, 0], [0, 0, 1]]'],
    ['probabilities', '{"0": [1.0, 0.0, 0.0], "1": [0, 1e-9, 1], "2": [0.1, 0.2, 0.7]}'],
    ['probabilities', parquetOf({ prediction: cycle([[0.1, 0.2, 0.7]], 3) })],
    ['class-numbers', '[0, 1, 2]'],
    ['empty-value', `["${E}", null, "${E}"]`],
    ['missing-ids', `{"0": "${E}"}`],
    ['wrong-row-count', `["${E}"]`],
  ])('are refused for %s (%#)', async (code, file) => {
    expect(codes((await (await nli()).send(file)).problems)).toEqual([code]);
  });

  it('name the row where there is no line', async () => {
    const problems = await problemsOf(() => oneTask(CLASSES, parquetOf({ label: [E, 'SECRET'] })));
    expect(problems).toEqual([
      { code: 'unknown-label', file: 'gold.tsv', message: expect.stringMatching(/^Row 2: /) },
    ]);
    const { send } = await oneTask({ ...NUMBERS, range: [0, 5] }, '[1, 2, 3]');
    expect((await send('[1, 2, 9]')).warnings).toEqual([
      { code: 'out-of-range', file: 'T.tsv', message: expect.stringMatching(/^Row 3: /) },
    ]);
  });

  it("take gold's class names from Hugging Face's footer, whatever numbers submitters use", async () => {
    const features = { label: { _type: 'ClassLabel', names: NLI } };
    const kvMetadata = [{ key: 'huggingface', value: JSON.stringify({ info: { features } }) }];
    const { send } = await oneTask(
      { ...CLASSES, labelAliases: { 0: C, 1: E, 2: N } },
      parquetOf({ label: [0n, 1n, 2n], idx: [0, 1, 2] }, { kvMetadata }),
    );
    expect((await send('[1, 2, 0]')).result?.score.median).toBe(100);
  });

  it("refuse Hugging Face's test split as gold", async () => {
    const hidden = parquetOf({ label: [-1n, -1n], idx: [0, 1] });
    expect(codes(await problemsOf(() => presetTask('RTE', hidden)))).toEqual(['hidden-labels']);
  });
});

describe('the preset ag-news', () => {
  const TOPICS = ['Business', 'World', 'Sci/Tech', 'Sports'];
  const original = (classes = [3, 1, 4, 2]) =>
    classes.map((one) => `"${one}","A ""title""","Text, more"\n`).join('');
  const exported = (classes = [2, 0, 3, 1]) =>
    classes.map((label) => JSON.stringify({ text: 'a', label })).join('\n');
  async function agNews(gold: string | Buffer, keys = {}) {
    const tasks = [{ name: 'AG-News', gold: 'gold', ...keys }];
    const { submit, warnings } = await benchmarkOf({ preset: 'ag-news', tasks }, { gold });
    return { warnings, send: (values: unknown[]) => submit({ 'ag_news.tsv': tsv(values) }) };
  }

  it.each([
    ['the original', original(), []],
    ["Kaggle's copy", `Class Index,Title,Description\n${original()}`, []],
    ['an export', exported(), ['exported-classes']],
    ['an export that counts from 1', exported([3, 1, 4, 2]), []],
  ])('reads %s', async (_, gold, warned) => {
    const { send, warnings } = await agNews(gold);
    expect(codes(warnings)).toEqual(warned);
    for (const values of [TOPICS, [3, 1, 4, 2]]) {
      expect(await send(values)).toMatchObject({
        warnings: [],
        result: { score: { median: 100 } },
      });
    }
    expect(codes((await send([2, 0, 3, 1])).problems)).toEqual(['class-numbers']);
  });

  it('takes predictions from 0 instead, if the benchmark says so', async () => {
    const labelAliases = { 0: 'World', 1: 'Sports', 2: 'Business', 3: 'Sci/Tech' };
    for (const gold of [original(), exported()]) {
      const { send } = await agNews(gold, { labelAliases });
      expect((await send([2, 0, 3, 1])).result?.score.median).toBe(100);
      expect((await send([3, 1, 4, 2])).status).toBe('rejected');
    }
  });

  it('does not guess where the numbers fit both ways', async () => {
    for (const classes of [
      [1, 2, 3],
      [0, 4],
    ]) {
      expect(codes(await problemsOf(() => agNews(exported(classes))))).toEqual(['class-numbers']);
    }
    const { result, warnings } = await (await agNews(original([1, 2, 3]))).send([1, 2, 3]);
    expect([result?.score.median, codes(warnings)]).toEqual([100, ['possibly-from-zero']]);
  });
});

it('takes the first column of a headerless SST-2 file for text, but never for ids', async () => {
  const { submit } = await presetTask('SST-2', 'a joy .\tpositive\ndull , long\tnegative\n');
  expect((await submit({ 'SST-2.txt': '1\n0' })).result?.score.median).toBe(100);
  expect(codes(await problemsOf(() => presetTask('SST-2', '1\t1\n0\t0')))).toEqual([
    'missing-column',
  ]);
});
