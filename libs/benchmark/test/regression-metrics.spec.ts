import { parseDefinition, summariseTasks } from '@holdout/benchmark';
import { viewOf } from '@holdout/rules';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { codes, oneTask, problemsOf, randomOf, tsv, yamlOf } from './harness.js';

const RMSE = { type: 'regression', metrics: ['rmse'] };
const GOLD = randomOf(1, 200).map((value) => value / 100);

async function scored(task: object, gold: number[], predictions: number[]) {
  const { send } = await oneTask({ ...RMSE, ...task }, tsv(gold, 'label'));
  return send(tsv(predictions));
}

describeWithReference('real regression files', () => {
  it('give the figures of scikit-learn and SciPy', async () => {
    const cases = readReferenceJson('probabilities', 'cases.json').filter(
      ({ metric }: any) => metric === 'regression',
    );
    expect(cases).toHaveLength(3);
    for (const { gold, predictions, expected } of cases) {
      const task = { ...RMSE, report: ['mae', 'r2', 'kendall'] };
      const { send } = await oneTask(task, readReference('probabilities', gold));
      const { result } = await send(readReference('probabilities', predictions));
      expect(result!.tasks.T.metrics).toMatchObject({
        rmse: { median: expect.closeTo(expected.rmse, 9) },
        mae: { median: expect.closeTo(expected.mae, 9) },
        r2: { median: expect.closeTo(100 * expected.r2, 9) },
        kendall: { median: expect.closeTo(100 * expected.kendallTauB, 9) },
      });
    }
  });
});

it('takes a constant gold and constant predictions for distances alone', async () => {
  const { result, findings } = await scored({ report: ['mae'] }, [2, 2, 2, 2], [5, 5, 5, 5]);
  expect(result).toMatchObject({ ownUnits: true, score: { median: 3 } });
  expect(codes(findings)).not.toContain('undefined-metric');
  const refused = await problemsOf(() => scored({ report: ['r2'] }, [2, 2], [1, 2]));
  expect(codes(refused)).toEqual(['constant-gold']);
});

it.each(['rmse', 'r2'])(
  'rejects a file on which %s overflows, as 0 would rank well',
  async (id) => {
    const { result, problems } = await scored({ metrics: [id] }, [1, 2, 3], [1, 2, 1e200]);
    expect([result ?? null, codes(problems)]).toEqual([null, ['undefined-metric']]);
  },
);

it.each(['rmse', 'mae', 'r2', 'kendall'])(
  'tells chance and shifts by %s, on a small scale',
  async (id) => {
    const found = async (predictions: number[]) =>
      codes((await scored({ metrics: [id] }, GOLD, predictions)).findings);
    const noise = randomOf(2, 200).map((value) => value / 100);
    expect(await found(GOLD.map((value, row) => value + noise[row] / 5))).toEqual([]);
    expect((await found(noise)).join()).toMatch(/no-better-than-chance|negative-correlation/);
    expect(await found([0, ...GOLD.slice(0, -1)])).toContain('rows-shifted');
  },
);

it('does not average points with other units', async () => {
  const task = { name: 'A', gold: 'a', ...RMSE };
  const tasks = [task, { name: 'B', gold: 'b', type: 'generation', metrics: ['wer'] }];
  expect(codes(await problemsOf(() => parseDefinition(yamlOf({ tasks }))))).toEqual([
    'mixed-units',
  ]);
});

it('rounds sealed scores in their own units by significant digits', async () => {
  const rounded = async (metrics: string[]) => {
    const { testSet } = await oneTask({ ...RMSE, metrics }, tsv(GOLD, 'label'));
    const version = { withheld: [], tasks: summariseTasks(testSet.manifest) };
    const { round } = viewOf({ feedback: 'sealed' }, version, false);
    return [0.0012345, 0.8467, 85.34, 123.44, 123_456.7].map(round);
  };
  expect(await rounded(['rmse'])).toEqual([0.00123, 0.847, 85.3, 123.4, 123_500]);
  expect(await rounded(['r2'])).toEqual([0, 0.8, 85.3, 123.4, 123_456.7]);
});
