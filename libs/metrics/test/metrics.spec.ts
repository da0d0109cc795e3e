import { type Blocks, createMetric, MetricError, metricIds, score } from '@holdout/metrics';
import fc from 'fast-check';
import { expectClose } from './cases.js';

function tally(id: string, gold: number[], predictions: number[], blocks?: Blocks) {
  const metric = createMetric(id);
  return metric.takes === 'classes'
    ? metric.prepare({ labels: ['0', '1'], of: gold }).tally(predictions, blocks)
    : metric.prepare(gold).tally(predictions, blocks);
}

describe.each(metricIds())('%s', (id) => {
  const value =
    createMetric(id).takes === 'classes'
      ? fc.integer({ min: 0, max: 1 })
      : fc.integer({ min: -9, max: 9 }).map((tenths) => tenths / 10);
  const row = fc.record({ gold: value, predicted: value, block: fc.integer({ min: -1, max: 3 }) });
  const rows = fc.array(row, { minLength: 1, maxLength: 30, size: 'max' });
  const weights = fc.array(fc.nat(3), { minLength: 4, maxLength: 4 });
  const inBlocks = (data: { gold: number; predicted: number; block: number }[]) =>
    tally(
      id,
      data.map(({ gold }) => gold),
      data.map(({ predicted }) => predicted),
      { count: 4, of: Int32Array.from(data, ({ block }) => block) },
    );

  it('gives for weighted blocks the value of their rows repeated', () => {
    const property = fc.property(rows, weights, (data, times) => {
      const repeated = data.flatMap((row) => Array(times[row.block] ?? 0).fill(row));
      const gold = repeated.map((row) => row.gold);
      const predictions = repeated.map((row) => row.predicted);
      const expected = gold.length > 0 ? score(id, gold, predictions) : null;
      expectClose(inBlocks(data).value(times), expected);
    });
    fc.assert(property, { seed: 1 });
  });

  it('owes not even its last digit to rows that are left out', () => {
    const property = fc.property(rows, value, (data, other) => {
      const changed = data.map((row) => (row.block < 0 ? { ...row, gold: other } : row));
      expect(inBlocks(changed).value()).toBe(inBlocks(data).value());
    });
    fc.assert(property, { seed: 2 });
  });

  it('refuses data that does not line up', () => {
    const blocks = (...of: number[]) => ({ count: 1, of: Int32Array.from(of) });
    expect(() => tally(id, [0, 1], [0])).toThrow('1 predictions for 2 gold rows');
    expect(() => tally(id, [0, 1], [0, NaN])).toThrow('prediction of row 1');
    expect(() => tally(id, [0, 1], [0, 1], blocks(0))).toThrow('deal 1 rows');
    expect(() => tally(id, [0, 1], [0, 1], blocks(0, 1))).toThrow('block of row 1');
    expect(() => tally(id, [0, 1], [0, 1]).value([1, 1])).toThrow('2 weights');
  });
});

it.each([1e300, 1e-300])('keeps Pearson right for values near %d', (unit) => {
  const predictions = [1, 3, 2].map((value) => value * unit);
  expectClose(score('pearson', [1, 2, 3], predictions), 0.5);
});

it('takes no missing value for a label, and no text for a number', () => {
  expect(() => score('accuracy', ['a'], [undefined as any])).toThrow(MetricError);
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
