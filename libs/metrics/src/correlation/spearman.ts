import { defineMetric } from '../define.js';
import type { Blocks, Tally } from '../metric.js';
import { blockOf, checkBlocks, checkSameLength, checkWeights } from '../rows.js';
import { checkFinite, CORRELATION, correlation } from './numbers.js';
import { tallyPearson } from './pearson.js';

/** Beyond so many rows, a resample keeps the ranks of the whole set, which makes it a sum. */
const MOST_RERANKED = 5000;

/** As SciPy's `spearmanr`: ties share their mean rank, and it is undefined if a side is constant. */
export const spearman = defineMetric(
  { id: 'spearman', version: 1, ...CORRELATION },
  () => (gold) => {
    checkFinite('gold value', gold);
    const goldTies = tieGroups(gold);
    return {
      tally(predictions, blocks) {
        checkSameLength(gold, predictions);
        checkFinite('prediction', predictions);
        checkBlocks(blocks, gold.length);
        return tallyRanks(goldTies, tieGroups(predictions), blocks);
      },
    };
  },
);

/** Rows of equal value form a group, and groups are numbered by rising value. */
interface TieGroups {
  count: number;
  of: Int32Array;
}

function tieGroups(values: ArrayLike<number>): TieGroups {
  const order = Int32Array.from(values, (_, row) => row).sort((a, b) => values[a] - values[b]);
  const of = new Int32Array(values.length);
  let count = 0;
  order.forEach((row, place) => {
    if (place === 0 || values[row] !== values[order[place - 1]]) count++;
    of[row] = count - 1;
  });
  return { count, of };
}

function tallyRanks(a: TieGroups, b: TieGroups, blocks?: Blocks): Tally {
  const rowWeights = new Float64Array(a.of.length);
  const ranksA = new Float64Array(a.count);
  const ranksB = new Float64Array(b.count);

  /** Leaves the ranks under these weights in `ranksA` and `ranksB`. */
  function value(weights?: ArrayLike<number>): number | null {
    checkWeights(weights, blocks);
    const [groupA, groupB] = [a.of, b.of];
    ranksA.fill(0);
    ranksB.fill(0);
    let total = 0;
    for (let row = 0; row < rowWeights.length; row++) {
      const block = blockOf(blocks, row);
      const weight = block < 0 ? 0 : weights ? weights[block] : 1;
      rowWeights[row] = weight;
      ranksA[groupA[row]] += weight;
      ranksB[groupB[row]] += weight;
      total += weight;
    }
    const xx = toCentredRanks(ranksA, total);
    const yy = toCentredRanks(ranksB, total);
    let xy = 0;
    for (let row = 0; row < rowWeights.length; row++) {
      xy += rowWeights[row] * ranksA[groupA[row]] * ranksB[groupB[row]];
    }
    return xx === 0 || yy === 0 ? null : correlation(xy, xx, yy);
  }

  function freezeRanks(): Tally {
    value();
    const x = Float64Array.from(a.of, (group) => ranksA[group]);
    const y = Float64Array.from(b.of, (group) => ranksB[group]);
    return tallyPearson(x, y, blocks);
  }

  if (rowWeights.length <= MOST_RERANKED) return { value };
  let frozen: Tally | undefined;
  return { value, approximate: (weights) => (frozen ??= freezeRanks()).value(weights) };
}

/**
 * Replaces each group's weight by its rank: the weight before it plus half its own, less the mean
 * rank, which is half of all weight. Returns the weighted sum of their squares.
 */
function toCentredRanks(groups: Float64Array, total: number): number {
  let before = -total / 2;
  let squares = 0;
  for (let group = 0; group < groups.length; group++) {
    const own = groups[group];
    const rank = before + own / 2;
    groups[group] = rank;
    squares += own * rank * rank;
    before += own;
  }
  return squares;
}
