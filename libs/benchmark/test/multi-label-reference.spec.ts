import { readFileSync } from 'node:fs';
import { score } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf, codes } from './harness.js';
import { columns } from './samples/multi-label.js';
import { taskOf } from './task-of.js';

const edgeCases: any[] = JSON.parse(
  readFileSync(new URL('fixtures/multi-label-edge-cases.json', import.meta.url), 'utf8'),
);

/** Each of scikit-learn's values, with the metric that should give it. */
function expectations({ options: { zeroDivision }, expected }: any): [any, number][] {
  return [
    ...['micro', 'macro', 'weighted', 'samples'].flatMap((average): [any, number][] => [
      [{ id: `${average}-f1`, zeroDivision }, expected[average].f1],
      [
        { id: 'precision', name: `${average}-p`, average, zeroDivision },
        expected[average].precision,
      ],
      [{ id: 'recall', name: `${average}-r`, average, zeroDivision }, expected[average].recall],
    ]),
    [{ id: 'jaccard', zeroDivision }, expected.jaccardSamples],
    [{ id: 'subset-accuracy' }, expected.subsetAccuracy],
    [{ id: 'hamming-loss' }, expected.hammingLoss],
  ];
}

async function expectAgreement(one: any, gold: any, run: any, keys = {}) {
  const [first, ...report] = expectations(one).map(([metric]) => metric);
  const { labels } = one.options;
  const task = { type: 'multi-label', labels, metrics: [first], report, ...keys };
  const { problems, warnings, result } = await (await taskOf(task, gold)).send(run);
  expect([...problems, ...warnings]).toEqual([]);
  const { metrics, breakdown } = result!.tasks.T;
  const wrong = expectations(one).filter(
    ([{ id, name = id }, value]) => !(Math.abs(metrics[name].median! / 100 - value) < 1e-9),
  );
  expect({ name: one.name, wrong }).toEqual({ name: one.name, wrong: [] });
  expect(breakdown![0].rows).toEqual(
    labels.map((name: string) => {
      const { precision, recall, f1, support } = one.expected.perLabel[name];
      const points = [precision, recall, f1].map((value) => expect.closeTo(100 * value, 7));
      return { name, values: [...points, support] };
    }),
  );
}

describe("scikit-learn's edge cases", () => {
  it.each(edgeCases)('$name', async (one) => {
    const { labels } = one.options;
    const lists = one.predictions.map((set: string[], row: number) => ({
      id: `r${row}`,
      labels: set,
    }));
    await expectAgreement(one, columns(one.gold, labels), JSON.stringify(lists));
    for (const [{ id, name: _, ...options }, value] of expectations(one)) {
      expect(score(id, one.gold, one.predictions, { labels, ...options })).toBeCloseTo(value, 10);
    }
  });
});

describeWithReference('real multi-label files', () => {
  it("agree with scikit-learn's values", async () => {
    const cases = readReferenceJson('multi-label', 'cases.json');
    expect(cases).toHaveLength(8);
    for (const one of cases) {
      const { labelsAreIndexes, labels, goldLabelColumn: label, goldIdColumn: id } = one.options;
      const keys = labelsAreIndexes && {
        header: false,
        columns: { label, id },
        labelAliases: { ...labels },
      };
      const [gold, run] = [one.gold, one.predictions].map((path) =>
        readReference('multi-label', path),
      );
      await expectAgreement(one, gold, run, keys);
    }
  });

  it('host SemEval-2025 Task 11 as they are', async () => {
    const cases = readReferenceJson('shared-tasks', 'cases.json').filter(
      ({ task }: any) => task === 'emotions',
    );
    const read = (key: string) =>
      Object.fromEntries(
        cases.map((one: any) => [
          one[key].replace(/.*\//, ''),
          readReference('shared-tasks', one[key]),
        ]),
      );
    const tasks = ['amh', 'deu'].map((name) => ({
      name,
      type: 'multi-label',
      labels: ['anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise'],
      metrics: 'macro-f1',
      report: 'micro-f1',
      gold: `${name}.csv`,
    }));
    const { submit, warnings } = await benchmarkOf({ tasks }, read('gold'));
    const outcome = await submit(read('predictions'));
    expect(codes([...warnings, ...outcome.problems, ...outcome.warnings])).toEqual([]);
    tasks.forEach(({ name }, at) => {
      for (const id of ['macro-f1', 'micro-f1']) {
        expect(outcome.result!.tasks[name].metrics[id].median! / 100).toBeCloseTo(
          cases[at].expected[id],
          10,
        );
      }
    });
  });
});
