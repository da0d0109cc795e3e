/** An interval assumes a score that is centred on the truth, and varies with many units. Does it? */
import { ROUNDING } from './estimate.js';
import type { ResampledRun } from './resample.js';

export interface Strain {
  /** How far the score of a test set of this size lies above that of an endless one. */
  bias: number;
  /**
   * How many blocks the variance rests on, in effect: (Σ L²)² / Σ L⁴, where L is how far the score moves
   * without a block. It is k if k blocks move it alike, and 0 if none does.
   */
  deciders: number;
}

/** The strain on the mean of these runs, if they have `withoutEach`. */
export function strainOf(runs: readonly ResampledRun[]): Strain | undefined {
  const blocks = runs[0].withoutEach?.length ?? 0;
  const moves = new Float64Array(blocks);
  let [size, bootstrap, rounding] = [0, 0, 0];
  for (const { value, resampled, withoutEach, lastPlace = 0 } of runs) {
    if (!withoutEach) return undefined;
    for (let at = 0; at < blocks; at++) moves[at] += (withoutEach[at] - value) / runs.length;
    bootstrap += (meanOf(resampled) - value) / runs.length;
    rounding += lastPlace / 2 / runs.length;
    size = Math.max(size, Math.abs(value));
  }

  const centre = meanOf(moves);
  let [squares, fourths] = [0, 0];
  for (let at = 0; at < blocks; at++) {
    const square = (moves[at] - centre) ** 2;
    squares += square;
    fourths += square * square;
  }
  if (!(Math.sqrt(squares) > ROUNDING * size && fourths < Infinity))
    return { bias: 0, deciders: 0 };
  // The jackknife would magnify the rounding of a score into a bias.
  const jackknife = (blocks - 1) * Math.sign(centre) * Math.max(0, Math.abs(centre) - rounding);
  // Classes that drop out move the score either way, and can cancel in one estimate of the bias.
  return {
    bias: Math.abs(jackknife) > Math.abs(bootstrap) ? jackknife : bootstrap,
    deciders: (squares * squares) / fourths,
  };
}

function meanOf(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total / values.length;
}
