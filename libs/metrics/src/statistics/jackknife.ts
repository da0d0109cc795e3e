/** Intervals for a score that we cannot take apart, and can only compute again on other rows. */
import { mean } from '../averages.js';
import { withShortcut } from '../kernels/shortcut.js';
import type { Tally } from '../metric.js';
import { checkWeights } from '../rows.js';
import { columnsOf, weighAll } from '../weighted-sums.js';
import { type Plan, resamplingPlan } from './plan.js';

// Changing this would stop stored replicates from pairing with new ones.
export const JACKKNIFE_GROUPS = 20;

/** A plan whose blocks are the groups to leave out in turn: 20, or one for each unit if there are fewer. */
export function jackknifePlan(units: ArrayLike<number>, seed: Uint8Array): Plan {
  return resamplingPlan(units, seed, JACKKNIFE_GROUPS);
}

/**
 * `value` is the score θ on all rows, and `without[g]` the score without the plan's block g. A block
 * stands for its pseudo-value, G θ - (G - 1) θ₍g₎, and a resample is their weighted mean.
 */
export function jackknifeTally(value: number, without: readonly number[]): Tally {
  const groups = without.length;
  // Centred on θ. That moves every resample alike, and keeps the digits of a large score.
  const centre = mean(without);
  const deviations = new Float64Array(without).map((one) => (groups - 1) * (centre - one));
  return {
    value: withShortcut(
      (weights?: ArrayLike<number>) => {
        if (!weights) return value;
        let total = 0;
        for (let group = 0; group < groups; group++) total += deviations[group] * weights[group];
        return value + total / groups;
      },
      (space, values) => {
        checkWeights({ length: space.blocks }, { count: groups });
        const total = new Float64Array(1);
        weighAll(
          space,
          columnsOf(deviations, 1),
          total,
          () => value + total[0] / groups,
          values,
          1,
        );
      },
    ),
    withoutEach: () => without,
  };
}

/** The metric without each of `count` blocks in turn. */
export function withoutEach(tally: Tally, count: number): readonly (number | null)[] {
  if (tally.withoutEach) return tally.withoutEach();
  const weights = new Uint8Array(count);
  return Array.from({ length: count }, (_, block) => {
    weights.fill(1)[block] = 0;
    return tally.approximate ? tally.approximate(weights) : tally.value(weights);
  });
}
