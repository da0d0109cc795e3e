import { defineMetric } from '../define.js';
import { forwardTo } from '../kernels/shortcut.js';
import type { Blocks, Tally } from '../metric.js';
import { checkWeights } from '../rows.js';
import { tallySums } from '../summed.js';
import { CORRELATION, correlation, fromPairs } from './numbers.js';
import { type TieGroups, tieGroups, weighRows } from './ties.js';

/** Beyond so many rows, a resample does not count its pairs again. */
const MOST_RECOUNTED = 1000;

/**
 * Tau-b, as SciPy's `kendalltau`: (concordant - discordant pairs) / √(pairs that the gold does not
 * tie × pairs that the predictions do not). It is undefined if a side is constant.
 */
export const kendall = defineMetric({ id: 'kendall', version: 1, ...CORRELATION }, () =>
  fromPairs((gold, predictions, blocks) =>
    tallyPairs(tieGroups(gold), tieGroups(predictions), blocks),
  ),
);

/** For each row, the weight of the rows that pair with it in one way. */
interface Partners {
  /** Concordant, less discordant. */
  agreeing: Float64Array;
  untiedA: Float64Array;
  untiedB: Float64Array;
}

function tallyPairs(a: TieGroups, b: TieGroups, blocks?: Blocks): Tally {
  const rows = a.of.length;
  const rowBlocks = blocks?.of ?? new Int32Array(rows);
  const once = new Uint8Array(blocks?.count ?? 1).fill(1);
  const [rowWeights, agreeing, untiedA, untiedB] = [0, 1, 2, 3].map(() => new Float64Array(rows));
  const partners = { agreeing, untiedA, untiedB };

  /** Fills in `partners`, and returns the total weight. */
  function count(weights: ArrayLike<number>): number {
    checkWeights(weights, blocks);
    const total = weighRows(weights, rowBlocks, rowWeights);
    const tiedB = countUntied(b, rowWeights, total, untiedB);
    countUntied(a, rowWeights, total, untiedA);
    countAgreeing(a, b, rowWeights, tiedB, agreeing);
    return total;
  }
  const totals = (): number[] => [agreeing, untiedA, untiedB].map((one) => dot(rowWeights, one));

  function value(weights: ArrayLike<number> = once): number | null {
    count(weights);
    return tauOf(totals());
  }

  const kept = rowBlocks.reduce((sum, block) => sum + Number(block >= 0), 0);
  if (kept <= MOST_RECOUNTED) return { value };
  count(once);
  const exact = totals();
  const linear = linearised(partners, exact, kept, blocks);
  return {
    value: (weights) => (weights ? value(weights) : tauOf(exact)),
    approximate: forwardTo(() => linear),
    withoutEach: () => linear.withoutEach?.() ?? [],
  };
}

const tauOf = ([agreeing, untiedA, untiedB]: number[]): number | null =>
  untiedA > 0 && untiedB > 0 ? correlation(agreeing, untiedA, untiedB) : null;

/**
 * To first order, a mean over pairs moves twice as far as the mean of its rows' partners does
 * (Hoeffding's projection). That makes a resample a sum.
 */
function linearised(
  { agreeing, untiedA, untiedB }: Partners,
  exact: number[],
  kept: number,
  blocks?: Blocks,
): Tally {
  const add = (row: number, sums: Float64Array, at: number): void => {
    sums[at] += agreeing[row];
    sums[at + 1] += untiedA[row];
    sums[at + 2] += untiedB[row];
  };
  const value = (sums: Float64Array, rows: number): number | null =>
    tauOf(exact.map((total, at) => (2 * sums[at]) / rows - total / kept));
  return tallySums({ rows: agreeing.length, width: 3, whole: true, add, value }, blocks);
}

/** Leaves in `untied` the weight outside each row's group, and returns that of each group. */
function countUntied(
  { of, ends }: TieGroups,
  weights: Float64Array,
  total: number,
  untied: Float64Array,
): Float64Array {
  const tied = new Float64Array(ends.length);
  for (let row = 0; row < of.length; row++) tied[of[row]] += weights[row];
  for (let row = 0; row < of.length; row++) untied[row] = total - tied[of[row]];
  return tied;
}

/**
 * A row's lead over some rows is the weight of those below it in `b`, less that of those above.
 * It agrees by its lead over the rows below it in `a`, less its lead over those above. Going up `a`
 * with a Fenwick tree of the rows passed gives both, in n log n.
 */
function countAgreeing(
  a: TieGroups,
  b: TieGroups,
  weights: Float64Array,
  tiedB: Float64Array,
  agreeing: Float64Array,
): void {
  const tree = new Float64Array(tiedB.length + 1);
  const passedIn = new Float64Array(tiedB.length);
  let passed = 0;
  const leadOverPassed = (group: number): number => {
    let below = 0;
    for (let node = group; node > 0; node &= node - 1) below += tree[node];
    return 2 * below + passedIn[group] - passed;
  };

  let start = 0;
  for (const end of a.ends) {
    for (let place = start; place < end; place++) {
      const row = a.order[place];
      agreeing[row] = leadOverPassed(b.of[row]);
    }
    for (let place = start; place < end; place++) {
      const row = a.order[place];
      const [group, weight] = [b.of[row], weights[row]];
      for (let node = group + 1; node < tree.length; node += node & -node) tree[node] += weight;
      passedIn[group] += weight;
      passed += weight;
    }
    for (let place = start; place < end; place++) {
      const row = a.order[place];
      agreeing[row] += leadOverPassed(b.of[row]);
    }
    start = end;
  }

  // The lead over the rows above in `a` is that over all rows, less the second lead taken above.
  let below = 0;
  const overAll = tiedB.map((own) => 2 * (below += own) - own - passed);
  for (let row = 0; row < agreeing.length; row++) agreeing[row] -= overAll[b.of[row]];
}

function dot(weights: Float64Array, values: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < weights.length; row++) sum += weights[row] * values[row];
  return sum;
}
