import { type Estimate, halfWidth, ROUNDING, UNBOUNDED } from './estimate.js';

export interface IntervalShape {
  /** The scores that are possible, on the estimate's scale. */
  range: readonly [number, number];
  /** The examples or clusters of the test set. */
  units: number;
  /** The score is a share of the examples, as accuracy is. */
  proportion?: boolean;
}

/** The 95% interval, over test sets and seeds. It is finite, and holds the estimate. */
export function confidenceInterval(estimate: Estimate, shape: IntervalShape): [number, number] {
  const { value, blocks } = estimate;
  const [least, most] = [Math.max(shape.range[0], -UNBOUNDED), Math.min(shape.range[1], UNBOUNDED)];
  const [low, high] = blocks < 2 ? [least, most] : ends(value, halfWidth(estimate), shape);
  return [Math.min(value, Math.max(least, low)), Math.max(value, Math.min(most, high))];
}

function ends(value: number, h: number, { range, units, proportion }: IntervalShape): number[] {
  const span = range[1] - range[0];
  const flat = h <= ROUNDING * span;
  if (span === Infinity || !(proportion || flat)) return [value - h, value + h];

  const p = Math.max(0, Math.min(1, (value - range[0]) / span));
  const scaled = (k: number): number[] => wilson(p, k).map((end) => range[0] + end * span);
  if (!flat && p > 0 && p < 1) return scaled((h / span) ** 2 / (p * (1 - p)));
  // Resampling a perfect score shows no variance, yet ten examples do not prove a perfect model.
  const [low, high] = scaled(1.96 ** 2 / units);
  return [Math.min(low, value - h), Math.max(high, value + h)];
}

/** Wilson's score interval, in which k is z² / n. */
function wilson(p: number, k: number): number[] {
  const reach = Math.sqrt(k * p * (1 - p) + (k * k) / 4);
  return [(p + k / 2 - reach) / (1 + k), (p + k / 2 + reach) / (1 + k)];
}
