import {
  jackknifePlan,
  jackknifeTally,
  listedId,
  metricIds,
  resample,
  strainOf,
} from '@holdout/metrics';
import { seededRandom } from '../../../metrics/src/statistics/random.js';
import { benchmarkOf, codes, cycle, oneTask, tsv } from '../harness.js';
import { classes, even } from './populations.js';
import { SCENARIOS, type Task, ZIPF_CLASSES } from './scenarios.js';
import { metricOf, simulate } from './simulate.js';

const binary = (metric: string) => ({ type: 'classification', labels: [0, 1], metrics: [metric] });
const firstOnes = (ones: number, rows: number) =>
  Array.from({ length: rows }, (_, row) => Number(row < ones));

function filesOf({ draw, units }: Pick<Task, 'draw' | 'units'>) {
  const random = seededRandom(Buffer.from('files'));
  const rows = Array.from({ length: units }, () => draw(random, 0));
  return {
    gold: tsv(
      rows.map(({ gold }) => gold),
      'label',
    ),
    run: tsv(rows.map(({ predicted }) => predicted)),
  };
}

describe('the simulation of coverage', () => {
  it('has every metric in a scenario', () => {
    const simulated = SCENARIOS.flatMap(({ tasks }) =>
      tasks.length === 1 ? tasks[0].metrics : [],
    );
    const ids = new Set(simulated.map((choice) => listedId(metricOf(choice).id)));
    expect(metricIds().filter((id) => !ids.has(id))).toEqual([]);
  });

  it('finds macro F1 of 60 Zipf classes on 800 rows badly covered, and warned of', () => {
    const { coverage, warned, silentMisses } = simulate([ZIPF_CLASSES], 60, 'test');
    expect(coverage).toBeLessThan(92);
    expect(warned).toBeGreaterThan(90);
    expect(silentMisses).toBeLessThan(2);
  });

  it('finds no warning for 6 even classes', () => {
    const task = { ...ZIPF_CLASSES, units: 300, draw: classes(even(6), 0.7) };
    expect(simulate([task], 60, 'test').warned).toBe(0);
  });
});

describe('an unreliable interval', () => {
  const zipf = filesOf(ZIPF_CLASSES);
  const ZIPF = { type: 'classification', labels: [...Array(60).keys()], metrics: ['macro-f1'] };

  it('is marked on the metric, the task and the whole, with one warning', async () => {
    const { send } = await oneTask({ ...ZIPF, report: ['accuracy'] }, zipf.gold);
    const { result, findings } = await send(zipf.run);
    const { score, metrics } = result!.tasks.T;
    for (const one of [result!.score, score, metrics['macro-f1']]) {
      expect(one.intervalUnreliable?.reason).toBe('rare-classes');
    }
    expect(metrics.accuracy).not.toHaveProperty('intervalUnreliable');
    expect(findings.filter(({ code }) => code === 'interval-unreliable')).toEqual([
      { code: 'interval-unreliable', message: `T: ${score.intervalUnreliable!.message}` },
    ]);
  });

  it.each([
    [1, 'rare-classes'],
    [0.05, undefined],
  ])('of a task with the weight %d marks the suite with %s', async (weight, reason) => {
    const tasks = [
      { ...ZIPF, name: 'A', gold: 'gold.tsv', weight },
      { ...ZIPF, name: 'B', gold: 'gold.tsv', metrics: ['accuracy'] },
    ];
    const { submit } = await benchmarkOf({ tasks }, { 'gold.tsv': zipf.gold });
    const { result } = await submit({ 'A.tsv': zipf.run, 'B.tsv': zipf.run });
    expect(result!.score.intervalUnreliable?.reason).toBe(reason);
  });

  it.each([
    ['recall', 10, 10, 'few-decide'],
    ['recall', 10, 8, 'few-decide'],
    ['recall', 200, 160, undefined],
    ['accuracy', 10, 10, undefined],
    ['accuracy', 10, 8, undefined],
  ])(
    'of %s, with %d positives of which %d are found, has the reason %s',
    async (metric, ones, found, reason) => {
      const { send } = await oneTask(binary(metric), tsv(firstOnes(ones, 500), 'label'));
      const { result } = await send(tsv(firstOnes(found, 500)));
      expect(result!.score.intervalUnreliable?.reason).toBe(reason);
    },
  );

  it('is found where all of a rare class is right, so that no resample moves its score', async () => {
    const gold = cycle([0, 1], 300).fill(2, 0, 4);
    const { send } = await oneTask({ ...ZIPF, labels: [0, 1, 2] }, tsv(gold, 'label'));
    const { result } = await send(tsv(gold.toSpliced(100, 60, ...cycle([1, 0], 60))));
    expect(result!.score.intervalUnreliable?.reason).toBe('rare-classes');
  });

  it('is found by its bias where the classes are hidden in a program', () => {
    expect(simulate([{ ...ZIPF_CLASSES, byProgram: true }], 60, 'test').warned).toBeGreaterThan(80);
  });

  it('is found where one cluster outweighs the rest', async () => {
    const rows = cycle([1], 600).map((label, row) => `${label}\td${row < 300 ? 'big' : row % 30}`);
    const task = { ...binary('accuracy'), columns: { cluster: 'doc' } };
    const { send } = await oneTask(task, tsv(rows, 'label\tdoc'));
    const { result, findings } = await send(tsv(firstOnes(400, 600)));
    expect(result!.score.intervalUnreliable?.reason).toBe('few-decide');
    expect(codes(findings)).not.toContain('few-clusters');
  });

  it('is one that spans the whole range', async () => {
    const { send } = await oneTask(binary('accuracy'), tsv([1], 'label'));
    const { result, findings } = await send(tsv([1]));
    expect(result!.score).toMatchObject({
      interval: [0, 100],
      intervalUnreliable: { reason: 'whole-range' },
    });
    expect(codes(findings)).toContain('interval-unreliable');
  });

  it("is not made of a program's rounding", () => {
    // The mean is 0.8004 with and without groups, but it was written as 0.800.
    const without = cycle([0.797, 0.798, 0.8, 0.803, 0.804], 20);
    const plan = jackknifePlan([...without.keys()], Uint8Array.of(1));
    const biasAt = (lastPlace: number) => {
      const tally = { ...jackknifeTally(0.8, without), lastPlace };
      return strainOf([resample({ scale: 1, direction: 'higher' }, tally, plan)])!.bias;
    };
    expect(biasAt(0)).toBeCloseTo(19 * 0.0004, 6);
    expect(Math.abs(biasAt(0.001))).toBeLessThan(0.001);
  });
});
