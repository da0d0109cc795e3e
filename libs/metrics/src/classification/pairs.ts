/** Counts the rows of each pair of a gold and a predicted class, in one pass that also checks them. */
import { type Blocks, MetricError } from '../metric.js';
import { checkBlocks } from '../rows.js';
import type { BlockSums, SummedStatistics } from '../summed.js';

/** Pair `g * classes + p` is gold class g predicted as p. */
interface Pairs {
  /** Each block's count of each pair, in turn. */
  counts: Int32Array;
  /** A row of each pair, or -1. */
  examples: Int32Array;
}

export function checkClasses(what: string, values: ArrayLike<number>, classes: number): void {
  for (let row = 0; row < values.length; row++) {
    if (!isClass(values[row], classes)) {
      throw new MetricError(`The ${what} of row ${row} must be from 0 to ${classes - 1}.`);
    }
  }
}

const isClass = (value: number, classes: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < classes;

/** There must be as many predictions as gold rows. */
export function countPairs(
  gold: ArrayLike<number>,
  predictions: ArrayLike<number>,
  classes: number,
  blocks: Blocks = { count: 1, of: new Int32Array(gold.length) },
): Pairs {
  const counts = new Int32Array(blocks.count * classes * classes);
  const examples = new Int32Array(classes * classes).fill(-1);
  if (!countIfValid(gold, predictions, classes, blocks.of, blocks.count, counts, examples)) {
    // One of these says what is wrong.
    checkClasses('gold class', gold, classes);
    checkClasses('prediction', predictions, classes);
    checkBlocks(blocks, gold.length);
  }
  return { counts, examples };
}

/** The loop has a function to itself, which the optimiser is quick to compile. */
function countIfValid(
  gold: ArrayLike<number>,
  predictions: ArrayLike<number>,
  classes: number,
  blockOf: Int32Array,
  blocks: number,
  counts: Int32Array,
  examples: Int32Array,
): boolean {
  if (blockOf.length !== gold.length) return false;
  for (let row = 0; row < blockOf.length; row++) {
    const actual = gold[row];
    const predicted = predictions[row];
    const block = blockOf[row];
    if (!isClass(actual, classes) || !isClass(predicted, classes)) return false;
    if (block < -1 || block >= blocks) return false;
    if (block < 0) continue;
    const pair = actual * classes + predicted;
    counts[block * classes * classes + pair]++;
    examples[pair] = row;
  }
  return true;
}

/** The sums of whole statistics that depend only on a row's pair. It asks `add` about one row of each. */
export function sumPairs({ width, add }: SummedStatistics, { counts, examples }: Pairs): BlockSums {
  const pairs = examples.length;
  const blocks = counts.length / pairs;
  const sums = new Float64Array(blocks * width);
  const sizes = new Int32Array(blocks);
  const totals = new Float64Array(width);
  examples.forEach((row, pair) => {
    if (row < 0) return;
    const own = new Float64Array(width);
    add(row, own, 0);
    for (let block = 0; block < blocks; block++) {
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
