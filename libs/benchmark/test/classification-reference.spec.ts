import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf } from './harness.js';

const read = (path: string) => readReference('classification', path);
const cases = (metric: string): any[] =>
  readReferenceJson('classification', 'cases.json').filter((one: any) => one.metric === metric);
const points = (value: number) => expect.closeTo(100 * value, 7);

const AVERAGES = ['micro', 'macro', 'weighted'];

/** How an organiser would define each folder's task. A preset's labels are in the reference's order. */
function taskOf({ gold, options, expected }: any) {
  const preset = { 'ag-news': 'ag-news', sst2: 'sst-2' }[gold.split('/')[0] as string];
  if (preset) return { preset };
  return {
    type: 'classification',
    labels: expected.labels,
    metrics: ['accuracy'],
    ignoreLabels: options.ignoreGoldLabel ?? [],
    ...(gold.startsWith('snli') && { columns: { label: 2 }, header: false }),
  };
}

/** Each metric to report, with its value in the reference. */
const figuresOf = (expected: any): [object, number][] => [
  [{ id: 'mcc' }, expected.mcc],
  ...AVERAGES.flatMap((average): [object, number][] => [
    [{ id: `${average}-f1` }, expected[average].f1],
    [{ id: 'precision', name: `${average}-p`, average }, expected[average].precision],
    [{ id: 'recall', name: `${average}-r`, average }, expected[average].recall],
  ]),
  ...Object.entries<number>(expected.binary ?? {}).map(([id, value]): [object, number] => [
    { id },
    value,
  ]),
];

describeWithReference('real classification files', () => {
  it("give scikit-learn's figures through a benchmark", async () => {
    expect(cases('classification')).toHaveLength(9);
    for (const one of cases('classification')) {
      const { expected } = one;
      const figures = figuresOf(expected);
      const task = {
        name: 'T',
        gold: 'gold',
        ...taskOf(one),
        report: figures.map(([metric]) => metric),
      };
      const { submit, warnings } = await benchmarkOf({ tasks: [task] }, { gold: read(one.gold) });
      const outcome = await submit({ 'T.txt': read(one.predictions) });
      expect([warnings, outcome.problems, outcome.warnings]).toEqual([[], [], []]);

      const { metrics, breakdown } = outcome.result!.tasks.T;
      expect(Object.values(metrics).map(({ median }) => median)).toEqual(
        [expected.accuracy, ...figures.map(([, value]) => value)].map(points),
      );
      const perClass = expected.labels.map((label: string) => {
        const { precision, recall, f1, support } = expected.perClass[label];
        return [...[precision, recall, f1].map(points), support];
      });
      expect(breakdown!.map(({ rows }) => rows.map(({ values }) => values))).toEqual([
        perClass,
        expected.confusionMatrix,
      ]);
    }
  });

  it("give AG News' figures over five seeds", async () => {
    const [{ gold, options, expected }] = cases('seed-aggregate');
    const { submit } = await benchmarkOf(
      { preset: 'ag-news', seeds: 5, tasks: [{ name: 'AG-News', gold }] },
      { [gold]: read(gold) },
    );
    const names: string[] = options.seeds.map((seed: number) => `ag-news/tfidf-seed-${seed}.tsv`);
    const { result } = await submit(Object.fromEntries(names.map((name) => [name, read(name)])));
    const { metrics } = result!.tasks['AG-News'];
    for (const [got, due] of [
      [metrics.accuracy, expected.accuracy],
      [metrics['macro-f1'], expected.macroF1],
    ]) {
      expect([got.median, got.mean, got.sd, ...got.seeds]).toEqual(
        [due.median, due.mean, due.sampleStd, ...due.perSeed].map(points),
      );
    }
  });
});
