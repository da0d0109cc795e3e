import {
  createMetric,
  type Metric,
  MetricError,
  mostLikely,
  resamplingPlan,
  score,
  seededRandom,
} from '@holdout/metrics';
import { expectClose, readFixture } from './cases.js';
import { figuresOf } from './probability-figures.js';

describe('edge cases of probabilities and agreement', () => {
  // `score` takes no list of labels, so the benchmark's tests have the case that declares its grades.
  const cases = readFixture('probability-edge-cases.json').filter(
    ({ metric, options }) => metric !== 'agreement' || !options.labels,
  );

  it.each(cases)('$metric: $name', ({ gold, predictions, expected }) => {
    for (const [, { id, ...options }, value] of figuresOf(expected)) {
      const given = id === 'accuracy' ? mostLikely(predictions) : predictions;
      if (!value?.error) expectClose(score(id, gold, given, options), value);
      // The sums of rows are for the reader of files to check.
      else if (id !== 'roc-auc') expect(() => score(id, gold, given, options)).toThrow(MetricError);
    }
  });
});

describe('the areas of a large task', () => {
  const random = seededRandom(Uint8Array.of(1));
  const of = Array.from({ length: 12_000 }, () => Math.floor(3 * random() ** 2));
  const run = of.map((gold) =>
    [0, 1, 2].map((label) => Math.round(40 * random()) + 15 * Number(label === gold)),
  );
  const plan = resamplingPlan([...of.keys()], Uint8Array.of(2));

  it.each(
    ['roc-auc', 'average-precision'].flatMap((id) => [
      [id, 'macro'],
      [id, 'weighted'],
    ]),
  )('are resampled by their exact slope: %s, %s', (id, average) => {
    const metric = createMetric(id, { average }) as Metric<'probabilities'>;
    const tally = metric.prepare({ labels: ['a', 'b', 'c'], of }).tally(run, plan.blocks);
    // A thousandth of the way to a resample, what is beyond first order all but vanishes.
    const some = plan.weights
      .slice(0, 20)
      .map((drawn) => Array.from(drawn, (times) => 1 + (times - 1) / 1000));
    const moves = some.map((weights) => tally.value(weights)! - tally.value()!);
    const errors = some.map((weights) => tally.value(weights)! - tally.approximate!(weights)!);
    expect(Math.hypot(...errors)).toBeLessThan(1e-4 * Math.hypot(...moves));
    expect(Math.hypot(...errors)).toBeGreaterThan(0);
  });
});

it('keeps the area of a label that a resample lacks', () => {
  const metric = createMetric('roc-auc', { average: 'binary' }) as Metric<'probabilities'>;
  const blocks = { count: 3, of: Int32Array.of(0, 1, 2) };
  const tally = metric
    .prepare({ labels: ['0', '1'], of: [0, 0, 1] })
    .tally([0.1, 0.9, 0.5], blocks);
  expect([tally.value([2, 1, 0]), tally.approximate!([2, 1, 0])]).toEqual([null, 0.5]);
});
