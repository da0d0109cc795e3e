import fc from 'fast-check';
import { MOST_IN_FULL_TABLE } from '../src/counted.js';
import { createMetric, type Metric, type Tally } from '../src/index.js';

// Plain versions, which make lists and visit every pair of classes. They must agree to the last bit.

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const mean = (values: number[]) => sum(values) / values.length;
const share = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

type Row = { gold: number[]; predicted: number[] };
type Counts = { correct: number; actual: number; predicted: number };

const countsOf = (rows: Row[], classes: number): Counts[] =>
  Array.from({ length: classes }, (_, c) => ({
    correct: rows.filter((row) => row.gold.includes(c) && row.predicted.includes(c)).length,
    actual: rows.filter((row) => row.gold.includes(c)).length,
    predicted: rows.filter((row) => row.predicted.includes(c)).length,
  }));

const f1 = ({ correct, actual, predicted }: Counts) => share(2 * correct, actual + predicted);
const total = (all: Counts[], of: (counts: Counts) => number) => sum(all.map(of));
const occurring = (all: Counts[]) => all.filter(({ actual, predicted }) => actual + predicted > 0);
const weightedF1 = (all: Counts[]) =>
  share(
    total(all, (c) => c.actual * f1(c)),
    total(all, (c) => c.actual),
  );

const kappa = (cost: (distance: number) => number) => (all: Counts[], rows: Row[]) => {
  const expected = sum(
    all.map((a, i) => a.actual * sum(all.map((b, j) => b.predicted * cost(i - j)))),
  );
  const observed = sum(rows.map(({ gold, predicted }) => cost(gold[0] - predicted[0])));
  return expected === 0 ? null : 1 - observed / (expected / rows.length);
};

function mcc(all: Counts[], { length: n }: Row[]) {
  const covariance = total(all, (c) => c.correct) * n - total(all, (c) => c.actual * c.predicted);
  const variances =
    (n ** 2 - total(all, (c) => c.actual ** 2)) * (n ** 2 - total(all, (c) => c.predicted ** 2));
  return share(covariance, Math.sqrt(variances));
}

type Kind = 'classes' | 'label-sets' | 'entities';
type Plain = (all: Counts[], rows: Row[]) => number | null;

const CASES: [Kind, string, Record<string, unknown>, Plain][] = [
  ['classes', 'macro-f1', {}, (all) => mean(occurring(all).map(f1))],
  ['classes', 'macro-f1', { labels: ['c01', 'c00'] }, (all) => mean([f1(all[1]), f1(all[0])])],
  ['classes', 'weighted-f1', {}, weightedF1],
  ['classes', 'micro-f1', {}, (all, rows) => total(all, (c) => c.correct) / rows.length],
  [
    'classes',
    'precision',
    { average: 'macro', zeroDivision: 1 },
    (all) => mean(occurring(all).map((c) => (c.predicted ? c.correct / c.predicted : 1))),
  ],
  [
    'classes',
    'balanced-accuracy',
    {},
    (all) => mean(all.filter((c) => c.actual > 0).map((c) => c.correct / c.actual)),
  ],
  ['classes', 'mcc', {}, mcc],
  ['classes', 'kappa', {}, kappa((distance) => Number(distance !== 0))],
  ['classes', 'kappa', { weights: 'linear' }, kappa(Math.abs)],
  ['classes', 'kappa', { weights: 'quadratic' }, kappa((distance) => distance ** 2)],
  ['label-sets', 'macro-f1', {}, (all) => mean(all.map(f1))],
  ['label-sets', 'weighted-f1', {}, weightedF1],
  ['entities', 'entity-f1', { average: 'macro' }, (all) => mean(occurring(all).map(f1))],
  ['entities', 'entity-f1', { average: 'weighted' }, weightedF1],
];

const BLOCKS = 4;
/** Kappa has the fewest statistics, two a class. */
const MANY = MOST_IN_FULL_TABLE / 2 + 1;
const nameOf = (c: number) => `c${String(c).padStart(2, '0')}`;

function tasks(kind: Kind, classes: number) {
  const one = fc.oneof(fc.nat(2), fc.nat(classes - 1));
  const set = fc.uniqueArray(one, { minLength: 1, maxLength: kind === 'label-sets' ? 3 : 1 });
  const row = fc.record({
    gold: set,
    predicted: set,
    block: fc.integer({ min: -1, max: BLOCKS - 1 }),
  });
  // Entity types are known only from the rows, so each is in a row that is left out.
  const unscored = Array.from({ length: classes }, (_, c) => ({
    gold: [c],
    predicted: [c],
    block: -1,
  }));
  return fc.array(row, { maxLength: 30, size: 'max' }).map((rows) => [...rows, ...unscored]);
}

function inputsOf(kind: Kind, rows: Row[], classes: number): [gold: never, predictions: never] {
  const cell = (set: number[]) =>
    kind === 'classes' ? set[0] : kind === 'entities' ? [`B-${nameOf(set[0])}`] : set;
  const of = rows.map(({ gold }) => cell(gold));
  const labels = Array.from({ length: classes }, (_, c) => nameOf(c));
  const gold = kind === 'entities' ? of : { labels, of };
  return [gold as never, rows.map(({ predicted }) => cell(predicted)) as never];
}

describe.each([3, MANY])('with %i classes', (classes) => {
  it.each(CASES)('%s: %s %j is its plain version, in any blocks', (kind, id, options, plain) => {
    const metric = createMetric(id, options, kind) as Metric<Kind>;
    const weights = fc.uint8Array({ max: 3, minLength: BLOCKS, maxLength: BLOCKS });
    const property = fc.property(tasks(kind, classes), weights, (all, drawn) => {
      const check = (tally: Tally, rows: typeof all) => {
        const expected = (times: (block: number) => number) => {
          const kept = rows.filter(({ block }) => block >= 0);
          const repeated = kept.flatMap((row) => Array<Row>(times(row.block)).fill(row));
          return repeated.length === 0 ? null : plain(countsOf(repeated, classes), repeated);
        };
        expect(tally.value(drawn)).toBe(expected((block) => drawn[block]));
        expect(tally.withoutEach?.()).toEqual(
          Array.from(drawn, (_, out) => expected((block) => Number(block !== out))),
        );
        expect(tally.value()).toBe(expected(() => 1));
        expect(tally.value(drawn)).toBe(expected((block) => drawn[block]));
      };
      const blocksOf = (rows: typeof all) => ({
        count: BLOCKS,
        of: Int32Array.from(rows, ({ block }) => block),
      });
      const [gold, predictions] = inputsOf(kind, all, classes);
      const tally = metric.prepare(gold).tally(predictions, blocksOf(all));
      check(tally, all);
      const odd = Int32Array.from(all.keys()).filter((row) => row % 2 === 1);
      const part = Array.from(odd, (row) => all[row]);
      check(tally.part(odd, blocksOf(part)), part);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});
