import { MetricError } from '../metric.js';
import { checkPaired, type Estimate, halfWidth } from './estimate.js';

/** The test-set noise that these entries share: a reference for `halfWidthAgainst`. */
export function meanReplicates(list: readonly Float32Array[]): Float32Array {
  if (list.length === 0) throw new MetricError('A mean needs the replicates of an entry or more.');
  checkPaired(list);
  return list[0].map((_, at) => list.reduce((total, own) => total + own[at], 0) / list.length);
}

/** h': the 95% half-width without the noise that moves all entries alike, and so changes no rank. */
export function halfWidthAgainst(estimate: Estimate, reference: Float32Array): number {
  return halfWidth(estimate, reference);
}

/** Each entry's best and worst rank, from 1: only entries wholly beyond its interval count. */
export function rankRanges(
  entries: readonly { value: number; halfWidth: number }[],
  direction: 'higher' | 'lower',
): [number, number][] {
  const sign = direction === 'higher' ? 1 : -1;
  const lows = Float64Array.from(entries, (entry) => sign * entry.value - entry.halfWidth);
  const highs = Float64Array.from(entries, (entry) => sign * entry.value + entry.halfWidth);
  const [sortedLows, sortedHighs] = [lows.toSorted(), highs.toSorted()];
  return entries.map((_, at) => {
    const above = entries.length - countWhile(sortedLows, (low) => low <= highs[at]);
    const below = countWhile(sortedHighs, (high) => high < lows[at]);
    return [1 + above, entries.length - below];
  });
}

/** The length of the prefix of `sorted` that passes the test. */
function countWhile(sorted: Float64Array, passes: (value: number) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
