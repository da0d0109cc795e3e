// The kernels must give the very numbers of plain loops, or stored replicates would not pair with new ones.
import fc from 'fast-check';
import {
  type Blocks,
  createMetric,
  jackknifeTally,
  type Plan,
  resample,
  resamplingPlan,
  resamplingPlans,
  seededRandom,
  type Tally,
  tallySums,
} from '../src/index.js';
import { shortcutOf } from '../src/kernels/shortcut.js';
import { inWorkspace } from '../src/kernels/workspace.js';
import { drawsOf } from '../src/statistics/plan.js';

const AS_IT_IS = { scale: 1, direction: 'lower' } as const;
const SEED = Uint8Array.of(7);

const rows = (count: number) => [...Array(count).keys()];
const resampled = (tally: Tally, plan: Plan) => [...resample(AS_IT_IS, tally, plan).resampled];
const plainly = (plan: Plan, value: (weights: Uint8Array) => number | null) =>
  plan.weights.map(value).map((one) => (Number.isFinite(one) ? one : Infinity));

const seeds = fc.uint8Array({ minLength: 1, maxLength: 32 });
/** Clusters of several rows, and rows that are left out. */
const units = fc.array(fc.integer({ min: -1, max: 40 }), {
  minLength: 1,
  maxLength: 60,
  size: 'max',
});
const plans = fc.tuple(units, seeds).map(([own, seed]) => resamplingPlan(own, seed));

const NUMBERS = [
  fc.constant(0),
  fc.nat(1),
  fc.integer({ min: -3, max: 3 }),
  fc.constantFrom(0, 2 ** 15 - 1, -(2 ** 15)),
  fc.constantFrom(0, 1, 2 ** 15, -(2 ** 15) - 1, 2 ** 32 + 1),
  fc.maxSafeInteger(),
  fc.oneof(
    fc.constant(0),
    fc.integer().map((whole) => whole / 7),
  ),
  fc.double(),
];
const column = (length: number) =>
  fc.oneof(...NUMBERS.map((number) => fc.array(number, { minLength: length, maxLength: length })));

/** A tally whose value is the total of one column, over that of the rows. */
const tallyColumn = (columns: number[][], chosen: number, blocks: Blocks) =>
  tallySums(
    {
      rows: blocks.of.length,
      width: columns.length,
      add: (row, sums, at) => columns.forEach((own, i) => (sums[at + i] += own[row])),
      value: (totals, count) => totals[chosen] / count,
    },
    blocks,
  );

/** The terms of the blocks whose sum is not 0 go to four running sums in turn. */
function plainMean(values: number[], { of, count }: Blocks, weights: Uint8Array) {
  const sums = new Array<number>(count).fill(0);
  let size = 0;
  of.forEach((block, row) => {
    if (block < 0) return;
    sums[block] += values[row];
    size += weights[block];
  });
  const terms = sums.flatMap((sum, block) => (sum === 0 ? [] : [weights[block] * sum]));
  const running = [0, 0, 0, 0];
  const dealt = terms.length - (terms.length % 4);
  terms.forEach((term, at) => (running[at < dealt ? at % 4 : 0] += term));
  return (running[0] + running[1] + running[2] + running[3]) / size;
}

it('has WebAssembly to test', () => {
  expect(inWorkspace(drawsOf(resamplingPlan(rows(3), SEED))!, () => 'ran')).toBe('ran');
});

it('draws the plans of several parts from one sequence of numbers', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(sizes, seeds, (counts, seed) => {
    const random = seededRandom(seed);
    const drawn = new Map<number, number[][]>();
    const draw = (count: number) => {
      const weights = new Array<number>(count).fill(0);
      rows(count).forEach(() => weights[Math.floor(random() * count)]++);
      return weights;
    };
    const expected = counts.map((count) => {
      // Dealing takes a number for each unit.
      rows(count).forEach(random);
      if (!drawn.has(count))
        drawn.set(
          count,
          rows(1000).map(() => draw(count)),
        );
      return drawn.get(count)!.join(' ');
    });
    const found = resamplingPlans(counts.map(rows), seed);
    expect(found.map(({ weights }) => weights.join(' '))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

it('weighs sums as a plain loop does, all at once and one by one', () => {
  const cases = plans.chain((plan) =>
    fc.tuple(
      fc.constant(plan),
      fc.array(column(plan.blocks.of.length), { minLength: 1, maxLength: 3 }),
    ),
  );
  const property = fc.property(cases, ([plan, columns]) => {
    columns.forEach((values, chosen) => {
      const tally = tallyColumn(columns, chosen, plan.blocks);
      const expected = plainly(plan, (weights) => plainMean(values, plan.blocks, weights));
      expect(shortcutOf(tally)).toBeDefined();
      expect(resampled(tally, plan)).toEqual(expected);
      expect(resampled(tally, { ...plan })).toEqual(expected);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it.each([2 ** 15 - 1, -(2 ** 15), 2 ** 15, 0.1])('weighs 1,024 blocks of %s', (sum) => {
  const plan = resamplingPlan(rows(1024), SEED);
  const values = rows(1024).map((row) => (row % 100 === 0 ? 1 : sum));
  expect(resampled(tallyColumn([values], 0, plan.blocks), plan)).toEqual(
    plainly(plan, (weights) => plainMean(values, plan.blocks, weights)),
  );
});

it("resamples Spearman's correlation and the jackknife as their plain `value` does", () => {
  const spearman = createMetric('spearman', {}, 'numbers');
  const finite = (length: number) =>
    column(length).map((values) => values.map((one) => (Number.isFinite(one) ? one : 0)));
  const cases = plans.chain((plan) => {
    const { of, count } = plan.blocks;
    return fc.tuple(fc.constant(plan), finite(of.length), finite(of.length), finite(count));
  });
  const property = fc.property(cases, ([plan, gold, predictions, without]) => {
    const ranks = spearman.prepare(gold).tally(predictions, plan.blocks);
    for (const tally of [ranks, jackknifeTally(0.3, without)]) {
      expect(shortcutOf(tally)).toBeDefined();
      expect(resampled(tally, plan)).toEqual(plainly(plan, (weights) => tally.value(weights)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it.each(['accuracy', 'macro-f1', 'mcc', 'kappa'])(
  'tallies %s of many rows, whose pairs of classes it counts, as it does row by row',
  (id) => {
    const row = fc.tuple(fc.nat(2), fc.nat(2), fc.integer({ min: -1, max: 2 }));
    const property = fc.property(fc.array(row, { minLength: 250, maxLength: 300 }), (table) => {
      const [of, predictions, clusters] = [0, 1, 2].map((at) => table.map((cells) => cells[at]));
      const plan = resamplingPlan(clusters, SEED);
      const prepared = createMetric(id, {}, 'classes').prepare({ labels: ['a', 'b', 'c'], of });
      const tally = prepared.tally(predictions, plan.blocks);
      const byRows = tally.part(Int32Array.from(table.keys()), plan.blocks);
      expect(resample(AS_IT_IS, tally, plan)).toEqual(resample(AS_IT_IS, byRows, plan));
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  },
);

it.each([
  ['prediction', 2, 0, 'The prediction of row 70 must be from 0 to 1.'],
  ['fraction', 0.5, 0, 'The prediction of row 70 must be from 0 to 1.'],
  ['prediction of a row that is left out', -1, -1, 'The prediction of row 70 must be from 0 to 1.'],
  ['block', 0, 2, 'The block of row 70 must be from -1 to 1.'],
])('refuses a bad %s while it counts pairs', (_, prediction, block, message) => {
  const of = rows(100).map((row) => row % 2);
  const [predictions, blocks] = [[...of], { count: 2, of: Int32Array.from(of) }];
  predictions[70] = prediction;
  blocks.of[70] = block;
  const prepared = createMetric('accuracy', {}, 'classes').prepare({ labels: ['a', 'b'], of });
  expect(() => prepared.tally(predictions, blocks)).toThrow(message);
});

describe('a plan', () => {
  const values = rows(1024).map(Math.sin);
  const meanBy = (plan: Plan) => tallyColumn([values], 0, plan.blocks);

  it('gives the same resamples after others have taken its room', () => {
    const all = rows(40).map((seed) => resamplingPlan(rows(1024), Uint8Array.of(seed)));
    const [first, again] = [0, 1].map(() =>
      all.map((plan) => resampled(meanBy(plan), plan).join()),
    );
    expect(again).toEqual(first);
    expect(new Set(first).size).toBe(40);
  });

  it('is followed if its weights are replaced', () => {
    const plan = resamplingPlan(rows(1024), SEED);
    const all = resampled(meanBy(plan), plan);
    plan.weights = plan.weights.slice(0, 5);
    expect(resampled(meanBy(plan), plan)).toEqual(all.slice(0, 5));
  });

  it("refuses a tally of another plan's blocks", () => {
    const tally = meanBy(resamplingPlan(rows(1024), SEED));
    expect(() => resampled(tally, resamplingPlan(rows(9), SEED))).toThrow(
      '9 weights for 1024 blocks',
    );
  });

  it("follows a tally's `value` if that is replaced", () => {
    const plan = resamplingPlan(rows(1024), SEED);
    expect(new Set(resampled({ ...meanBy(plan), value: () => 3 }, plan))).toEqual(new Set([3]));
  });
});
