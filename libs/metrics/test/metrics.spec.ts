import { type Blocks, createMetric, MetricError, metricIds, score } from '@holdout/metrics';
import { expectClose } from './cases.js';

function tally(id: string, gold: number[], predictions: number[], blocks?: Blocks) {
  const metric = createMetric(id);
  const rows = metric.takes === 'classes' ? { labels: ['0', '1'], of: gold } : gold;
  return metric.prepare(rows as never).tally(predictions as never, blocks);
}

it.each([...metricIds('classes'), ...metricIds('numbers')])(
  '%s refuses data that does not line up',
  (id) => {
    const blocks = (...of: number[]) => ({ count: 1, of: Int32Array.from(of) });
    expect(() => tally(id, [0, 1], [0])).toThrow('1 predictions for 2 gold rows');
    expect(() => tally(id, [0, 1], [0, NaN])).toThrow('prediction of row 1');
    expect(() => tally(id, [0, 1], [0, 1], blocks(0))).toThrow('deal 1 rows');
    expect(() => tally(id, [0, 1], [0, 1], blocks(0, 1))).toThrow('block of row 1');
    expect(() => tally(id, [0, 1], [0, 1]).value([1, 1])).toThrow('2 weights');
  },
);

it.each([1e300, 1e-300])('keeps Pearson right for values near %d', (unit) => {
  const predictions = [1, 3, 2].map((value) => value * unit);
  expectClose(score('pearson', [1, 2, 3], predictions), 0.5);
});

it('takes no missing value for a label, and no text for a number', () => {
  expect(() => score('accuracy', ['a'], [undefined])).toThrow(MetricError);
  expect(() => score('spearman', [1, 2], ['1', '2'])).toThrow(MetricError);
});

describe('options', () => {
  it.each([
    ['mcc', {}, 'mcc|version:1'],
    ['f1', { positive: 1 }, 'f1|version:1|positive:1|zeroDivision:0'],
    ['macro-f1', { labels: ['a', 'b|c'] }, 'macro-f1|version:1|labels:[a,"b|c"]|zeroDivision:0'],
    [
      'recall',
      { average: 'macro' },
      'recall|version:1|average:macro|labels:default|zeroDivision:0',
    ],
  ])('are all in the signature of %s', (id, options, signature) => {
    expect(createMetric(id, options).signature).toBe(signature);
  });

  it.each([
    ['acuracy', {}, 'Use one of accuracy'],
    ['accuracy', { positive: 'a' }, 'no option "positive". It has none'],
    ['f1', { postive: 'a' }, 'Its options are positive, zeroDivision'],
    ['f1', { zeroDivision: 2 }, 'one of 0, 1'],
    ['f1', { positive: ['a'] }, 'one label'],
    ['macro-f1', { labels: ['a', 'a'] }, 'different labels'],
  ])('are checked for %s %j', (id, options, message) => {
    expect(() => createMetric(id, options)).toThrow(message);
  });

  it.each([
    ['f1', {}, 'positive'],
    ['macro-f1', { labels: ['spma'] }, 'labels'],
  ])('of %s are checked against the labels, with no rows', (id, options, option) => {
    const metric: any = createMetric(id, options);
    expect(() => metric.prepare({ labels: ['ham', 'spam'], of: [] })).toThrow(
      expect.objectContaining({ option }),
    );
  });
});
