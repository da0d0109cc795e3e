import { MetricError } from '../metric.js';
import { checkPaired, type Estimate, halfWidth } from './estimate.js';

/** The test-set noise that these entries share: a reference for `halfWidthAgainst`. */
export function meanReplicates(list: readonly Float32Array[]): Float32Array {
  if (list.length === 0) throw new MetricError('A mean needs the replicates of an entry or more.');
  checkPaired(list);
  const totals = new Float64Array(list[0].length);
  for (const own of list) for (let at = 0; at < totals.length; at++) totals[at] += own[at];
  return new Float32Array(totals.map((total) => total / list.length));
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
  const lows = new Float64Array(entries.map(({ value, halfWidth }) => sign * value - halfWidth));
  const highs = new Float64Array(entries.map(({ value, halfWidth }) => sign * value + halfWidth));
  const [sortedLows, sortedHighs] = [lows.toSorted(), highs.toSorted()];
  return entries.map((_, at) => {
    const above = entries.length - countBelow(sortedLows, highs[at], true);
    const below = countBelow(sortedHighs, lows[at], false);
    return [1 + above, entries.length - below];
  });
}

function countBelow(sorted: Float64Array, limit: number, orEqual: boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit || (orEqual && sorted[middle] === limit)) low = middle + 1;
    else high = middle;
  }
  return low;
}
