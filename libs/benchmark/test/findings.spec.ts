import { seedSummary } from '@holdout/metrics';
import { outlyingSeeds } from '../src/scoring/outlying-seeds.js';
import { benchmarkOf, codes, cycle, NUMBERS, tsv } from './harness.js';
import { problem, taskOf } from './task-of.js';

const TOPICS = ['world', 'sport', 'money', 'science'];
const BY_ACCURACY = { type: 'classification', labels: TOPICS, metrics: ['accuracy'] };

/** So many of each topic, in order. */
const topics = (...counts: number[]) => counts.flatMap((count, at) => cycle([TOPICS[at]], count));

/** Predictions for `topics(...sizes)` that get so many of each topic right. */
const finding = (sizes: number[], right: number[]) =>
  sizes.flatMap((size, at) => [
    ...cycle([TOPICS[at]], right[at]),
    ...cycle([TOPICS[(at + 1) % sizes.length]], size - right[at]),
  ]);

async function findingsOf(task: object, gold: unknown[] | string, ...runs: unknown[][]) {
  const { submit } = await benchmarkOf(
    { seeds: runs.length, tasks: [{ name: 'News', gold: 'gold.tsv', ...task }] },
    { 'gold.tsv': typeof gold === 'string' ? gold : tsv(gold, 'label') },
  );
  const outcome = await submit(
    Object.fromEntries(runs.map((run, at) => [`seed-${at + 1}/News.tsv`, tsv(run)])),
  );
  expect(outcome.problems).toEqual([]);
  // That one is tested in coverage/.
  return outcome.findings.filter(({ code }) => code !== 'interval-unreliable');
}

const classify = (sizes: number[], runs: number[][], keys: object = {}) =>
  findingsOf(
    { ...BY_ACCURACY, labels: TOPICS.slice(0, sizes.length), ...keys },
    topics(...sizes),
    ...runs.map((right) => finding(sizes, right)),
  );

describe('a class that is rarely found', () => {
  const even = [100, 100, 100, 100];

  it('is named once for all seeds, with the task', async () => {
    const runs = [
      [95, 95, 95, 2],
      [95, 95, 95, 3],
      [95, 95, 95, 5],
    ];
    expect(await classify(even, runs)).toEqual([
      problem(
        'class-rarely-found',
        undefined,
        'News: Accuracy is 72.0%, but the model almost never finds "science" (recall 3.0% on 100 examples).',
      ),
    ]);
  });

  it.each([
    ['9% recall', even, [95, 95, 95, 9], true],
    ['10% recall', even, [95, 95, 95, 10], false],
    ['50% accuracy', even, [67, 67, 66, 0], true],
    ['less accuracy', even, [67, 66, 66, 0], false],
    ['10 examples', [100, 100, 100, 10], [95, 95, 95, 0], true],
    ['9 examples', [100, 100, 100, 9], [95, 95, 95, 0], false],
  ])('at %s', async (_, sizes, right, isFound) => {
    expect(codes(await classify(sizes, [right]))).toEqual(isFound ? ['class-rarely-found'] : []);
  });
});

describe('the majority class', () => {
  it.each([
    // Always "world" has accuracy 60, F1 2·60 / (60 + 100) = 75 and MCC 0.
    [['accuracy'], [40, 20], [40, 21], '60.00'],
    [['mcc'], [30, 20], [31, 20], '0.00'],
    [[{ id: 'f1', positive: 'world' }], [45, 25], [45, 26], '75.00'],
    // (53 + 4.91) / 2 falls short, and (54 + 6.55) / 2 does not.
    [['accuracy', 'mcc'], [33, 20], [34, 20], '30.00'],
  ])('is the baseline by %j', async (metrics, level, better, baseline) => {
    expect(await classify([60, 40], [level], { metrics })).toEqual([
      problem(
        'no-better-than-majority',
        undefined,
        `the ${baseline} of always predicting the largest class, "world"`,
      ),
    ]);
    // An MCC of 1.63 beats the largest class, but a shuffle does as well.
    const left = metrics.includes('mcc') ? ['no-better-than-chance'] : [];
    expect(codes(await classify([60, 40], [better], { metrics }))).toEqual(left);
  });

  it('makes accuracy doubtful from 80%', async () => {
    expect(await classify([80, 20], [[80, 10]])).toEqual([
      problem('unbalanced-classes', undefined, 'recalls is 75.0%'),
    ]);
    expect(await classify([79, 21], [[79, 10]])).toEqual([]);
    expect(
      await classify([80, 20], [[80, 10]], { metrics: ['mcc'], report: ['accuracy'] }),
    ).toEqual([]);
  });
});

describe('constant predictions', () => {
  const numbers = [...Array(100).keys()];

  it('name their seeds', async () => {
    const found = await findingsOf(NUMBERS, numbers, numbers, cycle([3], 100));
    expect(codes(found)).toEqual(['undefined-metric', 'constant-predictions', 'perfect-score']);
    expect(found[1].message).toContain('of the seed "2" are the same');
    const allButOne = await findingsOf(NUMBERS, numbers, cycle([3], 100).with(99, 4));
    expect(codes(allButOne)).toEqual(['nearly-constant']);
  });

  it('explain a class that is never found', async () => {
    expect(codes(await classify([60, 40], [[60, 0]]))).toEqual([
      'constant-predictions',
      'no-better-than-majority',
    ]);
  });

  it.each([
    ['generation', 'chrf', 'A cat.\nA dog.\n', 'Yes.\nYes.\n', 'Yes.\nNo.\n'],
    ['sequence-labelling', 'entity-f1', 'B-PER O\nO O O\n', 'O O\nO O O\n', 'O O\nO O B-PER\n'],
    [
      'extractive-qa',
      'token-f1',
      'id\tanswer\na\tcat\nb\tdog\n',
      '{"a":"","b":""}',
      '{"a":"","b":"x"}',
    ],
  ])('are found in %s', async (type, metric, gold, constant, varied) => {
    const { send } = await taskOf({ type, metrics: [metric] }, gold);
    expect(codes((await send(constant)).findings)).toEqual([
      'constant-predictions',
      'few-examples',
      'interval-unreliable',
    ]);
    expect(codes((await send(varied)).findings)).toEqual(['few-examples', 'interval-unreliable']);
  });
});

describe('a small test set', () => {
  it('has fewer than 100 scored examples', async () => {
    const task = { ...BY_ACCURACY, ignoreLabels: ['-'] };
    const gold = cycle(TOPICS, 100);
    expect(await findingsOf(task, gold, gold)).toEqual([]);
    expect(await findingsOf(task, gold.with(0, '-'), gold)).toEqual([
      problem('few-examples', undefined, '99 examples'),
    ]);
  });

  it('has fewer than 20 clusters', async () => {
    const labels = cycle(TOPICS, 100);
    const task = { ...BY_ACCURACY, columns: { cluster: 'story' } };
    const inClusters = (count: number) =>
      findingsOf(
        task,
        tsv(
          labels.map((label, at) => `${label}\ts${at % count}`),
          'label\tstory',
        ),
        labels,
      );
    expect(await inClusters(20)).toEqual([]);
    expect(await inClusters(19)).toEqual([problem('few-clusters', undefined, '19 clusters')]);
  });
});

describe('a seed far from the rest', () => {
  const outliers = (scores: number[], size = 10_000, id = 'accuracy') =>
    outlyingSeeds(
      {
        task: { type: 'classification', metrics: [{ id, options: {}, averaged: true }] },
        runs: scores.map((_, at) => ({ seed: String(at) })),
        result: { score: seedSummary(scores) },
      } as any,
      size,
    );

  it('is named with its score', async () => {
    const runs = [90, 91, 55, 92, 93].map((right) => [right, right]);
    expect(await classify([100, 100], runs)).toEqual([
      problem(
        'outlying-seed',
        undefined,
        '3" (55.00) lies far from the others, whose median is 91.50',
      ),
    ]);
  });

  it.each([
    ['5 points', [90, 90, 90, 90], 85, 84.9, 10_000, 'accuracy'],
    ['5 points above', [90, 90, 90, 90], 95, 95.1, 10_000, 'accuracy'],
    ['150 / √n points', [90, 90, 90, 90], 75, 74.9, 100, 'accuracy'],
    ['4 deviations', [87, 90, 93], 78, 77.9, 10_000, 'accuracy'],
    ['a tenth of a perplexity', [20, 20, 20, 20], 22, 22.1, 100, 'word-perplexity'],
  ])('lies beyond %s', (_, rest, near, far, size, id) => {
    expect(outliers([...rest, near], size, id)).toEqual([]);
    expect(outliers([...rest, far], size, id)).toHaveLength(1);
  });

  it('may be two of five, but not one of two', () => {
    expect(outliers([0, 60, 61, 2, 62])).toEqual([
      problem('outlying-seed', undefined, 'seeds "0" (0.00), "3" (2.00)'),
    ]);
    expect(outliers([0, 60])).toEqual([]);
  });

  it.each([
    [277, 0.3],
    [277, 1.5],
    [277, 3],
    [872, 0.3],
    [872, 1.5],
    [40_000, 0.3],
    [40_000, 1.5],
  ])('is rare in healthy runs and finds a collapse: %i examples, deviation %d', (size, sd) => {
    let state = 20_240_229;
    const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
    const healthy = () =>
      70 + sd * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    const trials = 4000;
    const rate = (...collapsed: number[]) =>
      Array.from({ length: trials }).filter(() => {
        const scores = [...collapsed, ...Array.from({ length: 5 - collapsed.length }, healthy)];
        return outliers(scores, size).length > 0;
      }).length / trials;
    expect(rate()).toBeLessThan(0.03);
    expect(rate(50)).toBeGreaterThan(0.9);
  });
});
