/** A score that is the plain mean of a metric over parts of the rows, such as MMLU's subjects. */
import { mean, sum } from '../averages.js';
import type { Blocks, Tally } from '../metric.js';
import { jackknifeTally, withoutEach } from './jackknife.js';

/** Some rows, in the blocks that the whole task's plan dealt them to. */
export interface SharedBlocks extends Blocks {
  /** Each block's number in that plan. */
  inWhole: number[];
}

/** The blocks that these rows are in, numbered from 0. `whole` must leave out none of the rows. */
export function sharedBlocks(whole: Blocks, rows: Int32Array): SharedBlocks {
  const own = new Map<number, number>();
  const of = rows.map((row) => {
    const block = own.get(whole.of[row]) ?? own.size;
    own.set(whole.of[row], block);
    return block;
  });
  return { count: own.size, of, inWhole: [...own.keys()] };
}

/**
 * Tallies the mean for the `count` blocks of the whole, by the jackknife. A block is left out of all
 * parts at once, so parts may overlap or share clusters. A part that lies within one block leaves the
 * mean with it. A part in which the metric is undefined counts as `ifUndefined`.
 */
export function meanOfParts(
  parts: readonly { tally: Tally; blocks: SharedBlocks }[],
  count: number,
  ifUndefined: number,
): Tally {
  const own = parts.map(({ tally }) => tally.value());
  const values = own.map((value) => value ?? ifUndefined);
  if (own.every((value) => value === null) || !values.every(Number.isFinite)) {
    return { value: () => null };
  }
  const totals = new Array<number>(count).fill(sum(values));
  const remaining = new Array<number>(count).fill(parts.length);
  parts.forEach(({ tally, blocks: { inWhole } }, at) => {
    if (inWhole.length === 1) {
      totals[inWhole[0]] -= values[at];
      remaining[inWhole[0]]--;
      return;
    }
    const without = withoutEach(tally, inWhole.length);
    for (let block = 0; block < without.length; block++) {
      totals[inWhole[block]] += (without[block] ?? ifUndefined) - values[at];
    }
  });
  const value = mean(values);
  const without = totals.map((total, block) => total / remaining[block]);
  return without.every(Number.isFinite)
    ? jackknifeTally(value, without)
    : { value: (weights) => (weights ? null : value) };
}
