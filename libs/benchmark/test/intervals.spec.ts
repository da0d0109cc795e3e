import {
  compareScores,
  comparisonSchema,
  evaluateSubmission,
  resultSchema,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { UNBOUNDED } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf, bundleOf, CLASSES, cycle, NUMBERS, oneTask, tsv } from './harness.js';

const ROWS = [...Array(200).keys()];
const BINARY = { ...CLASSES, labels: [0, 1], gold: 'gold.tsv' };
const ONES = tsv(cycle([1], 200), 'label');

const right = (count: number) => tsv(ROWS.map((row) => Number(row < count)));
const width = ([low, high]: number[]) => high - low;

/** Scores entries that give, for each of the tasks A and B, how many rows each seed has right. */
async function twoTasks(seeds: number) {
  const tasks = ['A', 'B'].map((name) => ({ ...BINARY, name }));
  const { submit } = await benchmarkOf({ seeds, tasks }, { 'gold.tsv': ONES });
  const files = (task: string, counts: number[]) =>
    counts.map((count, at) => [`seed-${at + 1}/${task}.tsv`, right(count)]);
  return (a: number[], b: number[]) =>
    submit(Object.fromEntries([...files('A', a), ...files('B', b)]));
}

describe('intervals', () => {
  // scipy.stats.binomtest(160, 200).proportion_ci(method='wilson')
  it("of one run's accuracy are close to Wilson's", async () => {
    const { send } = await oneTask(BINARY, ONES);
    const { score, tasks } = (await send(right(160))).result!;
    expect(score.interval).toEqual([expect.closeTo(73.9, 0), expect.closeTo(85, 0)]);
    expect(score).toMatchObject({ meanInterval: score.interval, seedVarianceIncluded: false });
    expect(tasks.T).toMatchObject({ score, metrics: { accuracy: score } });
  });

  it('are the same each time, and only they depend on the key', async () => {
    const task = { ...NUMBERS, metrics: ['pearson', 'spearman'] };
    const gold = tsv(ROWS.map(Math.sqrt), 'label');
    const files = { 'T.tsv': tsv(ROWS.map((row) => Math.sqrt(row) + 3 * Math.sin(row))) };
    const [one, other] = [await oneTask(task, gold), await oneTask(task, gold)];
    const score = ({ testSet, track }: typeof one, byte: number) =>
      evaluateSubmission(testSet, track, [bundleOf(files)], DEFAULT_LIMITS, {
        planKey: new Uint8Array(32).fill(byte),
      });
    const [first, rekeyed] = [await score(one, 1), await score(one, 2)];
    expect(await score(one, 1)).toEqual(first);
    expect(await score(other, 1)).toEqual(first);
    expect(rekeyed.result!.score.interval).not.toEqual(first.result!.score.interval);
    const points = ({ result }: typeof first) =>
      JSON.stringify(result, (key, value) => (/interval/i.test(key) ? undefined : value));
    expect(points(rekeyed)).toBe(points(first));
  });

  it('widen with the spread of the seeds, and keep their replicates out of the result', async () => {
    const score = await twoTasks(3);
    const steady = await score([159, 160, 161], [99, 100, 101]);
    const { result, resampled } = await score([140, 160, 180], [80, 100, 120]);
    expect(width(result!.score.interval)).toBeGreaterThan(3 * width(steady.result!.score.interval));
    expect(width(result!.score.interval)).toBeGreaterThan(width(result!.score.meanInterval));
    expect(resampled).toMatchObject(
      [null, 'A', 'B'].map((task) => ({ task, blocks: 200, runs: 3 })),
    );
    expect(resultSchema.parse(result)).toEqual(result);
  });

  it('count copied seeds once', async () => {
    const [score, single] = [await twoTasks(3), await twoTasks(1)];
    const runs = async (a: number[], b: number[]) =>
      (await score(a, b)).resampled.map((score) => score.runs);
    expect(await runs([150, 150, 160], [90, 90, 95])).toEqual([2, 2, 2]);
    expect(await runs([150, 150, 160], [90, 91, 95])).toEqual([3, 3, 3]);
    expect(await runs([150, 155, 160], [90, 90, 90])).toEqual([3, 3, 1]);
    expect((await score([150, 150, 150], [90, 90, 90])).result!.score).toMatchObject({
      interval: (await single([150], [90])).result!.score.interval,
      seedVarianceIncluded: false,
      seeds: [60, 60, 60],
    });
  });

  it('are the whole range with one example', async () => {
    const { send } = await oneTask(BINARY, tsv([1], 'label'));
    expect((await send(tsv([1]))).result!.score.interval).toEqual([0, 100]);
  });

  it('are wide where a correlation is undefined in some resamples, or in all', async () => {
    const { send } = await oneTask(NUMBERS, tsv([1, 2, 3], 'label'));
    expect((await send(tsv([1, 2, 3]))).result!.score.interval[0]).toBeLessThan(0);
    const { score, tasks } = (await send(tsv([2, 2, 2]))).result!;
    expect(width(score.interval)).toBeGreaterThan(100);
    expect(tasks.T.metrics.pearson.interval).toBeNull();
  });

  it('are unbounded where a perplexity overflows in a resample', async () => {
    const task = { name: 'T', type: 'language-modelling', metrics: ['word-perplexity'] };
    const gold = ['a', 'b c d e f g h i j'].map((text) => JSON.stringify({ text })).join('\n');
    const { submit } = await benchmarkOf(
      { tasks: [{ ...task, gold: 'gold.jsonl' }] },
      { 'gold.jsonl': gold },
    );
    const { result } = await submit({ 'T.tsv': tsv([-750, -10], 'logprob') });
    expect(result!.score).toMatchObject({ median: Math.exp(76), interval: [1, UNBOUNDED] });
  });
});

describe('a comparison', () => {
  it('of identical submissions gives p = 1', async () => {
    const score = await twoTasks(3);
    const entry = async () => (await score([140, 160, 180], [80, 100, 120])).resampled;
    const same = { difference: 0, p: 1, significant: false, seedVarianceIncluded: true };
    expect(compareScores(await entry(), await entry(), 'median')).toMatchObject({
      ...same,
      tasks: { A: same, B: same },
    });
  });

  it('finds a gap that overlapping intervals hide, and corrects across tasks', async () => {
    const score = await twoTasks(1);
    const [a, b] = [await score([170], [101]), await score([160], [100])];
    expect(a.result!.tasks.A.score.interval[0]).toBeLessThan(b.result!.tasks.A.score.median);
    const comparison = compareScores(a.resampled, b.resampled, 'mean');
    expect(comparisonSchema.parse(comparison)).toEqual(comparison);
    expect(comparison).toMatchObject({
      difference: 2.75,
      significant: true,
      seedVarianceIncluded: false,
      tasks: { A: { difference: 5, significant: true }, B: { significant: false } },
    });
    // A paired t-test of 10 rows in 200: 1.972 × 100 × sqrt(0.05 × 0.95 / 199) each way.
    expect(width(comparison.tasks.A.interval) / 2 / 3.047).toBeCloseTo(1, 1);

    const { tasks } = compareScores(a.resampled, b.resampled.slice(0, 2), 'mean');
    expect(Object.keys(tasks)).toEqual(['A']);
    expect(comparison.tasks.A.p).toBe(2 * tasks.A.p);
  });
});

describeWithReference('intervals on real outputs', () => {
  it("are within 15% of the widths of sacreBLEU's bootstrap", async () => {
    const cases = readReferenceJson('translation', 'cases.json').filter(
      (one: any) => one.bootstrap,
    );
    expect(cases).toHaveLength(3);
    for (const { metric, gold, predictions, bootstrap } of cases) {
      const { submit } = await benchmarkOf(
        { tasks: [{ name: 'T', type: 'generation', metrics: [metric], gold: 'gold.txt' }] },
        { 'gold.txt': readReference('translation', gold[0]) },
      );
      const { result } = await submit({ 'T.txt': readReference('translation', predictions) });
      const ratio = width(result!.score.interval) / (2 * bootstrap.half_width_95);
      expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
    }
  }, 60_000);

  it("are wider for SQuAD's articles than for as many separate questions", async () => {
    const { submit } = await benchmarkOf(
      { tasks: [{ name: 'QA', preset: 'squad-2.0', gold: 'gold.json.gz' }] },
      { 'gold.json.gz': readReference('squad', 'dev-v2.0.json.gz') },
    );
    const { result, resampled } = await submit({
      'predictions.json': readReference('squad', 'predictions/v2.0-bert-single.json'),
    });
    const { median, interval } = result!.tasks.QA.metrics['exact-match'];
    const binomial = 2 * 1.96 * Math.sqrt((median! * (100 - median!)) / 11_873);
    expect(resampled[0].blocks).toBe(35);
    expect(width(interval!)).toBeGreaterThan(1.5 * binomial);
  }, 60_000);
});
