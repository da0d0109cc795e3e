import {
  compareEstimates,
  confidenceInterval,
  createMetric,
  type Estimate,
  halfWidthAgainst,
  holm,
  meanReplicates,
  type Metric,
  MetricError,
  rankRanges,
  resample,
  resamplingPlan,
  resolution,
  suiteUncertainty,
  taskUncertainty,
  UNBOUNDED,
} from '@holdout/metrics';
import fc from 'fast-check';
import { halfWidth, testSetVariance } from '../src/statistics/estimate.js';
import { seededRandom } from '../src/statistics/random.js';
import { criticalValue } from '../src/statistics/student.js';
import { simulate } from './simulation.js';

const SEED = Uint8Array.of(1);
const rows = (length: number) => Array.from({ length }, (_, row) => row);
const near = (values: number[], digits: number) => values.map((one) => expect.closeTo(one, digits));

/** 1,000 values of this sample variance about 0. Those of periods 1, 2 and 4 are uncorrelated. */
const wave = (variance: number, period = 1) =>
  rows(1000).map((at) => (Math.floor(at / period) % 2 ? 1 : -1) * Math.sqrt(variance * 0.999));

const estimate = (value: number, variance = 0, more: Partial<Estimate> = {}): Estimate => ({
  value,
  replicates: Float32Array.from(wave(variance)),
  ...{ blocks: 872, runs: 1, seedVariance: 0, ...more },
});

/** Runs with these scores, V and I. */
function uncertainty(seeds: number[], V: number, I: number, blocks = 872, period = 1) {
  const [shared, own] = [wave(V, period), wave((I * (seeds.length - 1)) / 2, 4)];
  const shrink = Math.sqrt((blocks - 1) / blocks);
  const runs = seeds.map((value, run) => ({
    value,
    resampled: Float64Array.from(
      shared,
      (one, at) => value + shrink * (one + ([1, -1][run] ?? 0) * own[at]),
    ),
  }));
  return taskUncertainty(runs, resamplingPlan(rows(blocks), SEED));
}

// scipy.stats.t.isf(alpha / 2, freedom)
it.each([
  [0.05, 1, 12.706204736174705],
  [0.005, 1, 127.32133646887213],
  [0.05, 4, 2.7764451051977943],
  [0.005, 3.7, 5.987515138893715],
  [0.05, 1023, 1.9622856196472684],
  [0.6207230048851272, 30, 0.5],
  [3.954092019182417e-15, 871, 8],
])("Student's t at %s with %s degrees of freedom is SciPy's", (alpha, freedom, expected) => {
  expect(criticalValue(alpha, freedom)).toBeCloseTo(expected, 9);
});

describe('a plan', () => {
  it('deals whole units evenly to at most 1,024 blocks, and draws as many', () => {
    const units = rows(6000).map((row) => (row < 10 ? -1 : 7 * (row >> 1)));
    const { blocks, weights, ...plan } = resamplingPlan(units, SEED);
    expect([blocks.count, plan.units, weights.length]).toEqual([1024, 2995, 1000]);
    expect(blocks.of.every((block, row) => block === blocks.of[row ^ 1])).toBe(true);
    const sizes = new Map<number, number>();
    for (const block of blocks.of) sizes.set(block, (sizes.get(block) ?? 0) + 1);
    expect([sizes.size, sizes.get(-1)]).toEqual([1025, 10]);
    expect(new Set(sizes.values())).toEqual(new Set([10, 4, 6]));
    expect(new Set(weights.map((own) => own.reduce((a, b) => a + b, 0)))).toEqual(new Set([1024]));
  });

  it('follows from its seed', () => {
    const [a, b, c] = [1, 1, 2].map((seed) => resamplingPlan(rows(9), Uint8Array.of(seed)));
    expect(a).toEqual(b);
    expect(a.blocks).not.toEqual(c.blocks);
    expect(a.weights).not.toEqual(c.weights);
  });

  // Not a reference: stored replicates would stop being paired with new ones if these changed.
  it('stays as it was', () => {
    const { blocks, weights } = resamplingPlan(rows(9), SEED);
    expect([blocks.of.join(''), weights[999].join('')]).toEqual(['527813046', '410100021']);
  });

  it('refuses units that are not whole numbers', () => {
    expect(() => resamplingPlan([0, 0.5], SEED)).toThrow(MetricError);
  });
});

describe('an interval', () => {
  const ACCURACY = { range: [0, 100], units: 872, proportion: true } as const;

  it.each([
    ['mean', 93.14, 1.4386, [91.558, 94.444]],
    ['median', 93.1, 1.5052, [91.438, 94.459]],
  ] as const)('of the %s gives the worked example', (statistic, value, h, ends) => {
    const found = uncertainty([92.9, 93.5, 92.4, 93.1, 93.8], 0.5, 0.2);
    const own = { ...found, value, seedVariance: found.seedVariance[statistic] };
    expect(halfWidth(own)).toBeCloseTo(h, 4);
    expect(confidenceInterval(own, ACCURACY)).toEqual(near([...ends], 3));
  });

  it('takes seeds to vary at least as much as their answers do', () => {
    expect(uncertainty([90, 90, 90], 0.5, 0.3).seedVariance).toEqual({
      median: expect.closeTo((0.346 * 0.3) / 3, 9),
      mean: 0,
    });
  });

  // scipy.stats.binomtest(10, 10).proportion_ci(method='wilson')
  it.each([true, false])('of a perfect score is not a point (proportion: %s)', (proportion) => {
    const shape = { range: [0, 100], units: 10, proportion } as const;
    expect(confidenceInterval(estimate(100), shape)).toEqual(near([72.247, 100], 2));
  });

  it('of a perfect median still holds the variance of the seeds', () => {
    const varied = estimate(100, 0, { runs: 5, seedVariance: 25 });
    expect(confidenceInterval(varied, ACCURACY)).toEqual(near([100 - 5 * 2.776445, 100], 4));
  });

  it('is clipped to the range, and is all of it with one block', () => {
    const shape = { range: [1, Infinity], units: 872 } as const;
    expect(confidenceInterval(estimate(2, 1), shape)).toEqual(near([1, 3.962691], 5));
    expect(confidenceInterval(estimate(2, 0, { blocks: 1 }), shape)).toEqual([1, UNBOUNDED]);
  });

  it('of a suite takes the larger of two variances of the seeds, and the fewest blocks', () => {
    const first = { ...uncertainty([79, 80, 81], 4, 0), weight: 3 };
    const suite = (seeds: number[]) =>
      suiteUncertainty([
        first,
        uncertainty(seeds, 16, 0, 50, 2),
        { ...uncertainty([1, 50, 99], 100, 0, 2), weight: 0 },
      ]);
    const together = suite([59, 60, 61]);
    expect([together.blocks, together.runs]).toEqual([50, 3]);
    expect(testSetVariance(together.replicates)).toBeCloseTo((9 * 4 + 16) / 16, 5);
    expect(together.seedVariance.mean).toBeCloseTo(1 / 3, 9);
    expect(suite([61, 60, 59]).seedVariance.mean).toBeCloseTo((9 + 1) / 16 / 3, 9);
    expect(suite([60]).seedVariance.mean).toBeCloseTo(9 / 16 / 3, 9);
  });

  it("of Spearman's correlation is about as wide with frozen ranks", () => {
    const random = seededRandom(SEED);
    const gold = rows(5001).map(random);
    const predictions = gold.map((value) => value + random());
    const spearman = createMetric('spearman') as Metric<'numbers'>;
    const plan = resamplingPlan(rows(5001), SEED);
    const tally = spearman.prepare(gold).tally(predictions, plan.blocks);
    const [frozen, exact] = [tally, { value: tally.value.bind(tally) }].map((own) =>
      Math.sqrt(testSetVariance(taskUncertainty([resample(spearman, own, plan)], plan).replicates)),
    );
    expect(frozen).not.toBe(exact);
    expect(Math.abs(frozen / exact - 1)).toBeLessThan(0.1);
  });
});

describe('a paired test', () => {
  it("gives SciPy's half-width and p, with Welch's degrees of freedom", () => {
    const a = estimate(91, 0.64, { runs: 5, seedVariance: 0.04 });
    const b = estimate(90, 0.25, { runs: 3, seedVariance: 0.01 });
    expect(compareEstimates(a, b)).toEqual({
      difference: 1,
      halfWidth: expect.closeTo(0.8111622, 6),
      interval: near([1 - 0.8111622, 1 + 0.8111622], 6),
      p: expect.closeTo(0.02047834, 6),
      significant: true,
    });
    expect(compareEstimates(b, a, 0.005)).toMatchObject({
      difference: -1,
      halfWidth: expect.closeTo(1.3120313, 6),
      significant: false,
    });
  });

  it('gives p = 1 for no difference, or one of rounding', () => {
    const a = estimate(90, 1, { runs: 5, seedVariance: 1 });
    const same = { p: 1, significant: false };
    expect(compareEstimates(a, a)).toMatchObject(same);
    expect(compareEstimates(estimate(100), estimate(100 - 1e-13))).toMatchObject(same);
  });

  it('falls back on the sign test where every block differs alike', () => {
    const test = (blocks: number) => compareEstimates(estimate(100, 0, { blocks }), estimate(0));
    expect(test(1)).toMatchObject({ p: 1, significant: false, halfWidth: UNBOUNDED });
    expect(test(3)).toMatchObject({ p: 0.25, significant: false, interval: [0, 200] });
    expect(test(6)).toMatchObject({ p: 1 / 32, significant: true });
  });

  it('is finite, and its p agrees with its interval', () => {
    const size = fc.integer({ min: -15, max: 30 }).map((power) => 10 ** power);
    const any = fc
      .tuple(size, size, size, fc.constantFrom(1, 2, 7, 1024), fc.integer({ min: 1, max: 20 }))
      .map(([value, V, seedVariance, blocks, runs]) =>
        estimate(value, V, { seedVariance, blocks, runs }),
      );
    const property = fc.property(any, any, (a, b) => {
      const { p, halfWidth, interval, significant } = compareEstimates(a, b);
      expect([p, halfWidth, ...interval].every(Number.isFinite)).toBe(true);
      expect(p < 0.05).toBe(significant);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("is corrected by Holm's method", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual(near([0.03, 0.06, 0.06, 0.02], 12));
    expect(holm([0.6, 0.7])).toEqual([1, 1]);
  });
});

describe('ranks', () => {
  it('leave out the luck that all entries share', () => {
    const reference = meanReplicates([estimate(0, 1).replicates, estimate(0, 9).replicates]);
    expect(halfWidthAgainst(estimate(90, 9), reference)).toBeCloseTo(1.962691, 5);
  });

  it('range as counting every pair says', () => {
    const entry = fc.record({ value: fc.nat(20), halfWidth: fc.nat(4) });
    const property = fc.property(fc.array(entry), (entries) => {
      const counts = entries.map((own) =>
        [1, -1].map(
          (side) =>
            entries.filter((one) => side * (one.value - own.value) > one.halfWidth + own.halfWidth)
              .length,
        ),
      );
      const { length } = entries;
      expect(rankRanges(entries, 'higher')).toEqual(counts.map(([a, b]) => [1 + a, length - b]));
      expect(rankRanges(entries, 'lower')).toEqual(counts.map(([a, b]) => [1 + b, length - a]));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a board's resolution", () => {
  const leaders = (step: number) =>
    rows(5).map((at) => estimate(98 - at * step, 0, { runs: 5, seedVariance: 0.005 }));
  const board = { direction: 'higher', ceiling: 99, leaderInterval: [97, 99] } as const;
  // scipy.stats.t.isf(0.025, 8) * sqrt(0.01); at 0.0025 it is 0.383.
  const detectableGap = expect.closeTo(0.2306004, 6);

  it.each([
    [0.09, {}, true, true, true],
    [0.1, {}, false, true, false],
    [0.09, { ceiling: 99.5 }, true, false, false],
    [0.09, { ceiling: 99.5, direction: 'lower' }, true, true, true],
    [0.09, { ceiling: null }, true, null, null],
  ] as const)('with steps of %s and %j', (step, more, topUnresolved, nearCeiling, saturated) => {
    const expected = { topUnresolved, nearCeiling, saturated, detectableGap };
    expect(resolution(leaders(step), { ...board, ...more })).toEqual(expected);
  });

  it('gives no verdict that needs an entry without an interval', () => {
    const without = (place: number) =>
      leaders(0.09).map((one, at) => (at === place ? { ...one, blocks: 1 } : one));
    const unknown = { topUnresolved: null, saturated: null, detectableGap };
    expect(resolution(without(0), board)).toEqual({ ...unknown, nearCeiling: null });
    expect(resolution(without(4), board)).toEqual({ ...unknown, nearCeiling: true });
    expect(resolution(without(2), board).saturated).toBe(true);
  });

  it('needs five teams, and two that differ for the gap', () => {
    const unknown = { topUnresolved: null, nearCeiling: null, saturated: null };
    expect(resolution(leaders(1).slice(3), board)).toEqual({ ...unknown, detectableGap });
    for (const few of [[], [estimate(9, 1)], [estimate(9, 1), estimate(9, 1)]]) {
      expect(resolution(few, board)).toEqual({ ...unknown, detectableGap: null });
    }
  });
});

// The quick form pools the settings, since one has too few trials to tell 93% from 98%.
it('covers the truth 93 to 98% of the time, with at most 6% false positives', () => {
  const sizes = [
    [277, 120],
    [872, 60],
    [40_000, 10],
  ];
  const total = 2 * sizes.reduce((sum, [, trials]) => sum + trials, 0);
  const cells = sizes.flatMap(([examples, trials]) =>
    [0.3, 1.5].map((seedDeviation) => ({
      trials,
      ...simulate({ examples, seedDeviation, trials }),
    })),
  );
  for (const statistic of ['median', 'mean'] as const) {
    const pooled = (rate: 'coverage' | 'falsePositives') =>
      cells.reduce((sum, cell) => sum + (cell[statistic][rate] * cell.trials) / total, 0);
    expect(pooled('coverage')).toBeGreaterThanOrEqual(93);
    expect(pooled('coverage')).toBeLessThanOrEqual(98);
    expect(pooled('falsePositives')).toBeLessThanOrEqual(6);
  }
}, 120_000);
