/** Metrics of how far the predictions lie from the gold, as scikit-learn computes them. */
import { defineMetric } from '../define.js';
import type { Blocks, Tally } from '../metric.js';
import { blockOf } from '../rows.js';
import { tallySums } from '../summed.js';
import { fromPairs, ROUNDING } from './numbers.js';

const DISTANCE = {
  takes: 'numbers',
  direction: 'lower',
  range: [0, Infinity],
  scale: 1,
  inUnitsOfGold: true,
} as const;

/** The mean of each row's `loss`, put through `finish`. */
const meanLoss = (
  loss: (residual: number) => number,
  finish = (mean: number): number => mean,
): ReturnType<typeof fromPairs> =>
  fromPairs((gold, predictions, blocks) =>
    tallySums(
      {
        rows: gold.length,
        width: 1,
        add: (row, sums, at) => (sums[at] += loss(gold[row] - predictions[row])),
        // Taking a block's sum from the total can leave a rounding error below 0.
        value: ([total], rows) => finish(Math.max(0, total) / rows),
      },
      blocks,
    ),
  );

export const rmse = defineMetric({ id: 'rmse', version: 1, ...DISTANCE, squaresErrors: true }, () =>
  meanLoss((residual) => residual * residual, Math.sqrt),
);

export const mae = defineMetric({ id: 'mae', version: 1, ...DISTANCE }, () => meanLoss(Math.abs));

/** 1 - Σ (gold - prediction)² / Σ (gold - mean gold)² */
export const r2 = defineMetric(
  {
    id: 'r2',
    version: 1,
    takes: 'numbers',
    direction: 'higher',
    range: [-Infinity, 1],
    scale: 100,
  },
  () => fromPairs(tallyR2),
);

function tallyR2(gold: ArrayLike<number>, predictions: ArrayLike<number>, blocks?: Blocks): Tally {
  // Without centring, a large offset cancels the variance away.
  const kept = Float64Array.from(gold).filter((_, row) => blockOf(blocks, row) >= 0);
  const centre = kept.reduce((total, value) => total + value, 0) / kept.length;
  const add = (row: number, sums: Float64Array, at: number): void => {
    const deviation = gold[row] - centre;
    sums[at] += deviation;
    sums[at + 1] += deviation * deviation;
    sums[at + 2] += (gold[row] - predictions[row]) ** 2;
  };
  return tallySums({ rows: gold.length, width: 3, add, value: r2Of }, blocks);
}

/** One row has no variance to explain. A constant gold gives 1 if it is hit exactly, and otherwise 0. */
function r2Of([y, yy, residuals]: Float64Array, rows: number): number | null {
  if (rows < 2) return null;
  const squares = yy - (y * y) / rows;
  return squares <= ROUNDING * yy ? Number(residuals === 0) : 1 - residuals / squares;
}
