import type { Blocks } from '../metric.js';
import type { BlockSums, SummedStatistics } from '../summed.js';

/**
 * The sums of whole statistics that depend only on a row's gold and predicted class. It counts the
 * rows of each such pair in each block, and asks `add` about one row of each pair.
 */
export function sumPairs(
  { width, add }: SummedStatistics,
  gold: ArrayLike<number>,
  predictions: ArrayLike<number>,
  classes: number,
  blocks: Blocks,
): BlockSums {
  const pairs = classes * classes;
  const counts = new Int32Array(blocks.count * pairs);
  const examples = new Int32Array(pairs).fill(-1);
  countPairs(gold, predictions, classes, blocks.of, counts, examples);

  const sums = new Float64Array(blocks.count * width);
  const sizes = new Int32Array(blocks.count);
  const totals = new Float64Array(width);
  examples.forEach((row, pair) => {
    if (row < 0) return;
    const own = new Float64Array(width);
    add(row, own, 0);
    for (let block = 0; block < blocks.count; block++) {
      const count = counts[block * pairs + pair];
      sizes[block] += count;
      for (let i = 0; i < width; i++) {
        sums[block * width + i] += count * own[i];
        totals[i] += count * own[i];
      }
    }
  });
  return { sums, sizes, totals };
}

function countPairs(
  gold: ArrayLike<number>,
  predictions: ArrayLike<number>,
  classes: number,
  blockOf: Int32Array,
  counts: Int32Array,
  examples: Int32Array,
): void {
  for (let row = 0; row < blockOf.length; row++) {
    if (blockOf[row] < 0) continue;
    const pair = gold[row] * classes + predictions[row];
    counts[blockOf[row] * classes * classes + pair]++;
    examples[pair] = row;
  }
}
