import { defineMetric } from '../define.js';
import { blockOf, checkBlocks, checkSameLength, checkWeights } from '../rows.js';
import { checkFinite, CORRELATION, correlation } from './numbers.js';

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
        const predictedTies = tieGroups(predictions);
        return {
          value(weights) {
            checkWeights(weights, blocks);
            const rowWeights = new Float64Array(gold.length);
            for (let row = 0; row < gold.length; row++) {
              const block = blockOf(blocks, row);
              if (block >= 0) rowWeights[row] = weights ? weights[block] : 1;
            }
            return rankCorrelation(goldTies, predictedTies, rowWeights);
          },
        };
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

/** A group's rank is the weight before it plus half its own; the mean rank is half of all weight. */
function centredRanks({ count, of }: TieGroups, rowWeights: Float64Array): Float64Array {
  const ranks = new Float64Array(count);
  for (let row = 0; row < of.length; row++) ranks[of[row]] += rowWeights[row];
  let before = -ranks.reduce((total, weight) => total + weight, 0) / 2;
  for (let group = 0; group < count; group++) {
    const own = ranks[group];
    ranks[group] = before + own / 2;
    before += own;
  }
  return ranks;
}

function rankCorrelation(a: TieGroups, b: TieGroups, rowWeights: Float64Array): number | null {
  const ranksA = centredRanks(a, rowWeights);
  const ranksB = centredRanks(b, rowWeights);
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let row = 0; row < rowWeights.length; row++) {
    const x = ranksA[a.of[row]];
    const y = ranksB[b.of[row]];
    xx += rowWeights[row] * x * x;
    yy += rowWeights[row] * y * y;
    xy += rowWeights[row] * x * y;
  }
  return xx === 0 || yy === 0 ? null : correlation(xy, xx, yy);
}
