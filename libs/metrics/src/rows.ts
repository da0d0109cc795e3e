import { type Blocks, MetricError } from './metric.js';

export function checkSameLength(gold: ArrayLike<unknown>, predictions: ArrayLike<unknown>): void {
  if (gold.length !== predictions.length) {
    throw new MetricError(
      `There are ${predictions.length} predictions for ${gold.length} gold rows: give one for each.`,
    );
  }
}

export function checkBlocks(blocks: Blocks | undefined, rows: number): void {
  if (!blocks) return;
  if (blocks.of.length !== rows) {
    throw new MetricError(`The blocks deal ${blocks.of.length} rows, but there are ${rows}.`);
  }
  const { of, count } = blocks;
  for (let row = 0; row < rows; row++) {
    if (of[row] < -1 || of[row] >= count) {
      throw new MetricError(`The block of row ${row} must be from -1 to ${count - 1}.`);
    }
  }
}

export function checkWeights(
  weights: { length: number } | undefined,
  blocks?: { count: number },
): void {
  const count = blocks?.count ?? 1;
  if (weights && weights.length !== count) {
    throw new MetricError(`There are ${weights.length} weights for ${count} blocks.`);
  }
}

export const blockOf = (blocks: Blocks | undefined, row: number): number =>
  blocks ? blocks.of[row] : 0;
