import { defineMetric } from '../define.js';
import { forwardTo, withShortcut } from '../kernels/shortcut.js';
import type { Blocks, Tally } from '../metric.js';
import { checkBlocks, checkSameLength, checkWeights } from '../rows.js';
import { checkFinite, CORRELATION, correlation, valuesAt } from './numbers.js';
import { tallyPearson } from './pearson.js';
import { rerankAll } from './rerank-all.js';
import { type TieGroups, tieGroups, weighRows } from './ties.js';

/** Beyond so many rows, a resample keeps the ranks of the whole set, or part, which makes it a sum. */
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
        const freezes = gold.length > MOST_RERANKED;
        return {
          ...tallyRanks(goldTies, tieGroups(predictions), freezes, blocks),
          part(rows, dealt) {
            const [a, b] = [gold, predictions].map((values) => tieGroups(valuesAt(values, rows)));
            return tallyRanks(a, b, freezes, dealt);
          },
        };
      },
    };
  },
);

function tallyRanks(a: TieGroups, b: TieGroups, freezes: boolean, blocks?: Blocks): Tally {
  const rowWeights = new Float64Array(a.of.length);
  const rowBlocks = blocks?.of ?? new Int32Array(a.of.length);
  const once = new Uint8Array(blocks?.count ?? 1).fill(1);
  const ranksA = new Float64Array(a.ends.length);
  const ranksB = new Float64Array(b.ends.length);

  /** Leaves the ranks under these weights in `ranksA` and `ranksB`. */
  function value(weights: ArrayLike<number> = once): number | null {
    checkWeights(weights, blocks);
    const total = weighRows(weights, rowBlocks, rowWeights);
    const xx = rankGroups(a, rowWeights, total, ranksA);
    const yy = rankGroups(b, rowWeights, total, ranksB);
    const xy = sumProducts(rowWeights, a.of, ranksA, b.of, ranksB);
    return fromSquares(xy, xx, yy);
  }

  function freezeRanks(): Tally {
    value();
    const x = Float64Array.from(a.of, (group) => ranksA[group]);
    const y = Float64Array.from(b.of, (group) => ranksB[group]);
    return tallyPearson(x, y, blocks);
  }

  if (freezes) {
    let frozen: Tally | undefined;
    return { value, approximate: forwardTo(() => (frozen ??= freezeRanks())) };
  }
  return {
    value: withShortcut(value, (space, values) => {
      checkWeights({ length: space.blocks }, blocks);
      rerankAll(space, a, b, rowBlocks, (at, xy, xx, yy) => {
        values[at] = fromSquares(xy, xx, yy) ?? NaN;
      });
    }),
  };
}

const fromSquares = (xy: number, xx: number, yy: number): number | null =>
  xx === 0 || yy === 0 ? null : correlation(xy, xx, yy);

function sumProducts(
  weights: Float64Array,
  groupA: Int32Array,
  ranksA: Float64Array,
  groupB: Int32Array,
  ranksB: Float64Array,
): number {
  let sum = 0;
  for (let row = 0; row < weights.length; row++) {
    sum += weights[row] * ranksA[groupA[row]] * ranksB[groupB[row]];
  }
  return sum;
}

/**
 * Leaves each group's rank in `ranks`: the weight before it plus half its own, less the mean rank,
 * which is half of all weight. Returns the weighted sum of their squares.
 */
function rankGroups(
  { order, ends }: TieGroups,
  weights: Float64Array,
  total: number,
  ranks: Float64Array,
): number {
  let before = -total / 2;
  let squares = 0;
  for (let group = 0, place = 0; group < ends.length; group++) {
    let own = 0;
    for (const end = ends[group]; place < end; place++) own += weights[order[place]];
    const rank = before + own / 2;
    ranks[group] = rank;
    squares += own * rank * rank;
    before += own;
  }
  return squares;
}
