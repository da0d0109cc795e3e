import { type Blocks, createMetric, dataKinds, metricIds, MetricError } from '@holdout/metrics';
import fc from 'fast-check';
import { expectClose } from './cases.js';
import type { KindUnderTest, Row } from './kinds/kind.js';

type DealtRow = Row & { block: number };

const BLOCKS = 4;

const METRICS = dataKinds().flatMap((takes) =>
  metricIds(takes).map((id) => [id.replace('@K', '@3'), takes] as const),
);

describe.each(METRICS)('%s of %s', (id, takes) => {
  const metric = createMetric(id, {}, takes);
  let kind: KindUnderTest;
  let rows: fc.Arbitrary<DealtRow[]>;

  // A metric of a new kind fails here until its kind is enrolled.
  beforeAll(async () => {
    ({ kind } = await import(`./kinds/${metric.takes}.js`));
    const dealt = fc.tuple(kind.row, fc.integer({ min: -1, max: BLOCKS - 1 }));
    const row = dealt.map(([row, block]) => ({ ...row, block }));
    rows = fc.array(row, { minLength: 1, maxLength: 20, size: 'max' });
  });

  // A metric of the positive class takes only two, so it gets class 1 against the rest.
  const binary = 'positive' in metric.options;
  const labels = binary ? ['0', '1'] : ['0', '1', '2', '3'];
  const cell = (given: unknown) => (binary && given !== undefined ? Number(given === 1) : given);

  function tally(data: Row[], blocks?: Blocks) {
    const of = data.map(({ gold }) => cell(gold));
    const gold = ['classes', 'label-sets', 'probabilities'].includes(takes) ? { labels, of } : of;
    const predictions = data.map(({ prediction }) => cell(prediction));
    return metric.prepare(gold as never).tally(predictions as never, blocks);
  }
  const value = (data: Row[]) => (data.length > 0 ? tally(data).value() : null);
  const inBlocks = (data: DealtRow[]) =>
    tally(data, { count: BLOCKS, of: Int32Array.from(data, ({ block }) => block) });
  const holds = (property: fc.IPropertyWithHooks<any>) =>
    fc.assert(property, { seed: 1, numRuns: 60 });

  /** Perplexities can be huge, so they are compared relatively. */
  function expectSame(actual: number | null, expected: number | null) {
    const scale = Math.max(1, Math.abs(expected ?? 0));
    expectClose(actual && actual / scale, expected && expected / scale);
  }

  it('is tried on data that tells its values apart', () => {
    expect(new Set(fc.sample(rows, { seed: 1, numRuns: 60 }).map(value)).size).toBeGreaterThan(5);
  });

  it('does not depend on the order of the rows', () => {
    const shuffled = (data: Row[]) => fc.shuffledSubarray(data, { minLength: data.length });
    const pairs = rows.chain((data) => fc.tuple(fc.constant(data), shuffled(data)));
    holds(fc.property(pairs, ([data, other]) => expectSame(value(other), value(data))));
  });

  it('does not depend on what things are called', () => {
    const renamed = (data: Row[]) => data.map((row) => kind.renamed(row, metric));
    holds(fc.property(rows, (data) => expectSame(value(renamed(data)), value(data))));
  });

  it('says how many digits to show, unless its values are points', () => {
    const { scale, decimals, inUnitsOfGold } = createMetric(id, {}, takes);
    expect(decimals !== undefined || inUnitsOfGold === true).toBe(scale === 1);
  });

  it('stays in its range', () => {
    const [low, high] = metric.range;
    const inRange = (found: number | null) =>
      found === null || (found >= low - 1e-12 && found <= high + 1e-12);
    holds(fc.property(rows, (data) => inRange(value(data))));
  });

  it('is at its best for perfect predictions, and can reach the end of its range', () => {
    const sign = metric.direction === 'higher' ? 1 : -1;
    const reached: number[] = [];
    holds(
      fc.property(rows, (data) => {
        const best = value(data.map(({ gold }) => ({ gold, prediction: kind.perfect(gold) })));
        const other = value(data);
        if (best !== null) reached.push(sign * best);
        return best === null || other === null || sign * (best - other) >= -1e-12;
      }),
    );
    expectClose(sign * Math.max(...reached), metric.range[sign > 0 ? 1 : 0]);
  });

  it('gives for batches, weighted and summed, the value of their rows together', () => {
    const weights = fc.array(fc.nat(3), { minLength: BLOCKS, maxLength: BLOCKS });
    holds(
      fc.property(rows, weights, (data, times) => {
        const repeated = data.flatMap((row) => Array(times[row.block] ?? 0).fill(row));
        expectSame(inBlocks(data).value(times), value(repeated));
        expectSame(inBlocks(data).value(), value(data.filter(({ block }) => block >= 0)));
      }),
    );
  });

  it('owes not even its last digit to rows that are left out', () => {
    holds(
      fc.property(rows, kind.row, (data, other) => {
        const changed = data.map((row) => (row.block < 0 ? { ...row, ...other } : row));
        expect(inBlocks(changed).value()).toBe(inBlocks(data).value());
      }),
    );
  });

  it('owes not even its last digit to how the rows are dealt', () => {
    const dealt = (data: DealtRow[]) => data.map((row) => ({ ...row, block: Math.abs(row.block) }));
    holds(fc.property(rows, (data) => expect(inBlocks(dealt(data)).value()).toBe(value(data))));
  });

  it('refuses a missing prediction', () => {
    const [row] = fc.sample(kind.row, { seed: 1, numRuns: 1 });
    expect(() => tally([row, { ...row, prediction: undefined }])).toThrow(MetricError);
  });
});
