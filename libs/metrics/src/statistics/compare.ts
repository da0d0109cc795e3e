import { sum } from '../averages.js';
import { MetricError } from '../metric.js';
import {
  type Component,
  type Estimate,
  halfWidthOf,
  ROUNDING,
  testSetVariance,
  UNBOUNDED,
} from './estimate.js';

export interface PairedTest {
  /** A minus B. */
  difference: number;
  interval: [number, number];
  halfWidth: number;
  /** Two-sided, and never below 1e-16. */
  p: number;
  significant: boolean;
}

const SMALLEST_P = 1e-16;

/** A paired test of two estimates that were resampled by one plan. Every number in it is finite. */
export function compareEstimates(a: Estimate, b: Estimate, alpha = 0.05): PairedTest {
  const { difference, interval, halfWidth, findP, significant } = pairedTest(a, b, alpha);
  return { difference, interval, halfWidth, p: findP(), significant };
}

/** The same with p left to be found, which is nearly all of the work. */
export function pairedTest(
  a: Estimate,
  b: Estimate,
  alpha = 0.05,
): Omit<PairedTest, 'p'> & { findP: () => number } {
  if (!(alpha >= SMALLEST_P && alpha < 1)) {
    throw new MetricError(`alpha must be at least ${SMALLEST_P}, and below 1.`);
  }
  const difference = a.value - b.value;
  const blocks = Math.min(a.blocks, b.blocks);
  if (blocks < 2) {
    const interval: [number, number] = [-UNBOUNDED, UNBOUNDED];
    return { difference, interval, halfWidth: UNBOUNDED, findP: () => 1, significant: false };
  }

  const testSet = { variance: testSetVariance(a.replicates, b.replicates), freedom: blocks - 1 };
  const components = [testSet, seedComponent([a, b])];
  const rounding = ROUNDING * Math.max(1, Math.abs(a.value), Math.abs(b.value));
  const gap = Math.abs(difference);
  let halfWidth = halfWidthOf(components, alpha);
  let findP = (): number => 1;
  if (gap > rounding && halfWidth > rounding) {
    findP = () => levelAt(gap, components);
  } else if (gap > rounding) {
    // Every block has the same difference, so the variance is 0. Use a sign test's p-value instead.
    const p = Math.max(SMALLEST_P, 2 ** (1 - blocks));
    findP = () => p;
    if (p >= alpha) halfWidth = gap;
  }
  const interval: [number, number] = [difference - halfWidth, difference + halfWidth];
  const significant = gap > Math.max(halfWidth, rounding);
  return { difference, interval, halfWidth, findP, significant };
}

/** The entries' seeds are independent: the variances add, with Welch and Satterthwaite's freedom. */
function seedComponent(estimates: Estimate[]): Component {
  const varied = estimates.filter(({ runs, seedVariance }) => runs > 1 && seedVariance > 0);
  const variance = sum(varied.map(({ seedVariance }) => seedVariance));
  const shares = varied.map(
    ({ runs, seedVariance }) => (seedVariance / variance) ** 2 / (runs - 1),
  );
  return { variance, freedom: 1 / sum(shares) };
}

/** The α at which h(α) is `gap`, by bisection of its logarithm. */
function levelAt(gap: number, components: Component[]): number {
  if (halfWidthOf(components, SMALLEST_P) <= gap) return SMALLEST_P;
  let [low, high] = [Math.log(SMALLEST_P), 0];
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (halfWidthOf(components, Math.exp(middle)) > gap) low = middle;
    else high = middle;
  }
  return Math.exp(high);
}

/** Holm's correction of p-values for having made that many tests, in the order given. */
export function holm(ps: readonly number[]): number[] {
  const corrected = [...ps];
  let floor = 0;
  [...ps.keys()]
    .sort((a, b) => ps[a] - ps[b])
    .forEach((test, smaller) => {
      floor = Math.max(floor, Math.min(1, (ps.length - smaller) * ps[test]));
      corrected[test] = floor;
    });
  return corrected;
}
