import { parseDefinition, resultSchema } from '@holdout/benchmark';
import { mean, suiteSummary } from '@holdout/metrics';
import { benchmarkOf, CLASSES, codes, NUMBERS, oneTask, tsv, yamlOf } from './harness.js';

const BINARY = { ...CLASSES, labels: [0, 1], gold: 'ones' };
const gold = { ones: tsv([1, 1, 1, 1], 'label'), numbers: tsv([1, 2, 3], 'label') };

/** Files for the seeds of a task, each with so many of the four rows right. */
const runs = (task: string, ...right: number[]) =>
  Object.fromEntries(
    right.map((count, at) => [
      `seed-${at + 1}/${task}.tsv`,
      tsv([0, 1, 2, 3].map((row) => Number(row < count))),
    ]),
  );

describe('a result', () => {
  it("averages the tasks' medians by weight and countsAs", async () => {
    const tasks = [
      { ...BINARY, name: 'constructor', weight: 3, report: [{ id: 'mcc', name: 'toString' }] },
      { ...BINARY, name: 'left', countsAs: 'pair' },
      { ...BINARY, name: 'right', countsAs: 'pair' },
      { ...BINARY, name: 'shown', weight: 0 },
      { ...BINARY, name: 'absent', weight: 0, optional: true },
    ];
    const { submit } = await benchmarkOf({ seeds: 3, tasks }, gold);
    const { result, files, ignored, warnings } = await submit({
      ...runs('constructor', 4, 2, 3),
      ...runs('left', 0, 4, 1),
      ...runs('right', 1, 1, 4),
      ...runs('shown', 0, 0, 1),
      'README.md': 'Hello',
    });
    expect(result?.score).toMatchObject({
      median: (3 * 75 + 25) / 4,
      seeds: [78.125, 53.125, 71.875],
    });
    expect(result?.score.mean).toBeCloseTo(203.125 / 3, 9);
    expect(Object.keys(result?.tasks ?? {})).toEqual(['constructor', 'left', 'right', 'shown']);
    expect(Object.values(result?.tasks ?? {})[0]).toMatchObject({
      score: { median: 75, mean: 75, sd: 25, seeds: [100, 50, 75] },
      metrics: { toString: { median: 0, signature: 'mcc|version:1' } },
    });
    expect(resultSchema.parse(result)).toEqual(result);
    expect(files[1]).toEqual({
      file: 'seed-2/constructor.tsv',
      task: 'constructor',
      seed: '2',
      column: 'prediction',
    });
    expect([ignored, warnings]).toEqual([['README.md'], []]);
  });

  it("takes a task's score as the mean of its metrics", async () => {
    const { send } = await oneTask(
      { ...BINARY, gold: 'gold.tsv', metrics: ['accuracy', 'precision'], weight: 0 },
      gold.ones,
    );
    expect((await send(tsv([1, 0, 0, 0]))).result?.score).toEqual({
      median: 62.5,
      mean: 62.5,
      sd: null,
      seeds: [62.5],
      interval: [expect.any(Number), expect.any(Number)],
      meanInterval: [expect.any(Number), expect.any(Number)],
      seedVarianceIncluded: false,
      intervalUnreliable: expect.objectContaining({ reason: 'whole-range' }),
    });
  });

  it("scores a track's tasks alone", async () => {
    const { submit } = await benchmarkOf(
      { tasks: ['A', 'B'].map((name) => ({ ...BINARY, name })) },
      gold,
    );
    const { result, ignored } = await submit(
      { ...runs('A', 1), ...runs('B', 2) },
      { name: 'b', tasks: ['B'] },
    );
    expect([result?.score.median, ignored]).toEqual([50, ['seed-1/A.tsv']]);
  });

  it('leaves out the rows whose label is ignored', async () => {
    const { send } = await oneTask(
      { ...BINARY, gold: 'gold.tsv', ignoreLabels: ['-'] },
      tsv([1, '-', 0], 'label'),
    );
    expect((await send(tsv([1, 0, 1]))).result?.score.median).toBe(50);
  });

  it('has null for an undefined metric, which counts as 0', async () => {
    const { submit } = await benchmarkOf(
      { seeds: 2, tasks: [{ ...NUMBERS, name: 'T', gold: 'numbers' }] },
      gold,
    );
    const some = await submit({ '1/T.tsv': tsv([2, 2, 2]), '2/T.tsv': tsv([1, 2, 3]) });
    expect(some.result?.tasks.T).toMatchObject({
      score: { seeds: [0, 100] },
      metrics: { pearson: { median: 50, seeds: [null, 100] } },
    });
    expect(some.findings[0]).toMatchObject({ code: 'undefined-metric', file: '1/T.tsv' });
    expect(some.warnings).toEqual([]);

    const all = await submit({ '1/T.tsv': tsv([2, 2, 2]), '2/T.tsv': tsv([3, 3, 3]) });
    expect(all.result).toMatchObject({
      score: { median: 0 },
      tasks: { T: { metrics: { pearson: { median: null } } } },
    });
  });
});

describe('seeds', () => {
  const twoTasks = () =>
    benchmarkOf({ seeds: 3, tasks: ['A', 'B'].map((name) => ({ ...BINARY, name })) }, gold);

  it.each([
    [[1, 1, 1], [2, 2, 2], 'The seeds "1", "2", "3" have identical'],
    [[1, 3, 1], [2, 3, 2], 'The seeds "1", "3" have identical'],
    [[1, 2, 3], [2, 2, 2], 'identical predictions for "B"'],
  ])('that are identical are scored with a warning (%#)', async (a, b, words) => {
    const { status, warnings } = await (
      await twoTasks()
    ).submit({ ...runs('A', ...a), ...runs('B', ...b) });
    expect(status).toBe('scored');
    expect(warnings).toEqual([
      { code: 'identical-seeds', message: expect.stringContaining(words) },
    ]);
  });

  it('that are missing reject the submission', async () => {
    const { problems, result } = await (
      await twoTasks()
    ).submit({ ...runs('A', 1, 2), ...runs('B', 1, 2) });
    expect([codes(problems), result]).toEqual([['missing-seeds'], null]);
  });
});

describe("the presets' averages", () => {
  const ORDER = [
    'MNLI-m',
    'MNLI-mm',
    'QQP',
    'QNLI',
    'SST-2',
    'CoLA',
    'RTE',
    'MRPC',
    'STS-B',
    'WNLI',
  ];

  // From the poster for arXiv 2305.03981, and Table 2 of arXiv 1901.11504.
  it.each([
    ['MCL', 'glue-dev-9col', '88.5 88.5 92.2 93.4 94.1 70.8 84.0 91.6 91.3', 88.267, 0.001],
    ['MCL', 'glue-dev-8', '88.5 88.5 92.2 93.4 94.1 70.8 84.0 91.6 91.3', 88.238, 0.001],
    [
      'MCL ablation',
      'glue-dev-9col',
      '87.90 87.83 92.13 93.00 93.47 68.81 83.03 91.67 90.93',
      87.64,
      0.01,
    ],
    ['ELECTRA', 'glue-dev-8', '86.9 86.7 91.9 92.6 93.6 66.2 75.1 88.2 89.7', 85.5, 0.1],
    ['RoBERTa', 'glue-dev-8', '85.8 85.5 91.3 92.0 93.7 60.1 68.2 87.3 88.5', 83.3, 0.1],
    [
      'BERT-large',
      'glue-official',
      '86.7 85.9 72.1/89.3 92.7 94.9 60.5 70.1 89.3/85.4 87.6/86.5 65.1',
      80.5,
      0.1,
    ],
    [
      'Human',
      'glue-official',
      '92.0 92.8 59.5/80.4 91.2 97.8 66.4 93.6 86.3/80.8 92.7/92.6 95.9',
      87.1,
      0.1,
    ],
  ])('give the published row of %s with %s', (_, preset, row, published, tolerance) => {
    const cells = row.split(' ').map((cell) => cell.split('/').map(Number));
    const entries = ORDER.slice(0, cells.length).map((name) => ({ name, gold: name }));
    const { tasks } = parseDefinition(yamlOf({ preset, tasks: entries })).phases[0];
    const { median } = suiteSummary(
      tasks.map((task) => {
        const values = cells[ORDER.indexOf(task.name)];
        expect(task.metrics).toHaveLength(values.length);
        return { ...task, seeds: [mean(values)] };
      }),
    );
    expect(Math.abs(median - published)).toBeLessThan(tolerance);
  });
});
