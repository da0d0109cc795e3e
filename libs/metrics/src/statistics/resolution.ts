import { median } from '../averages.js';
import { pairedTest } from './compare.js';
import { type Estimate, UNBOUNDED } from './estimate.js';

/** Whether a benchmark still separates its leaders. The verdicts need five teams, and intervals. */
export interface Resolution {
  /** The first and the fifth are not distinguishable. */
  topUnresolved: boolean | null;
  /** The leader's interval reaches the ceiling. Null if there is none. */
  nearCeiling: boolean | null;
  saturated: boolean | null;
  /** The median half-width of the paired tests among the leaders. It needs two that differ. */
  detectableGap: number | null;
}

interface Board {
  direction: 'higher' | 'lower';
  ceiling: number | null;
  leaderInterval: readonly [number, number];
}

export const RESOLUTION_LEADERS = 5;

/** The first and the fifth are the widest of ten pairs, so 0.05 is divided by ten. */
const ALPHA = 0.005;

/** `leaders` are each team's best entry, best first. */
export function resolution(
  leaders: readonly Estimate[],
  { direction, ceiling, leaderInterval: [low, high] }: Board,
): Resolution {
  const top = leaders.slice(0, RESOLUTION_LEADERS);
  const gap = detectableGap(top);
  if (top.length < RESOLUTION_LEADERS) {
    return { topUnresolved: null, nearCeiling: null, saturated: null, detectableGap: gap };
  }

  const test = pairedTest(top[0], top[RESOLUTION_LEADERS - 1], ALPHA);
  const topUnresolved = test.halfWidth < UNBOUNDED ? !test.significant : null;
  const reaches = (best: number): boolean => (direction === 'higher' ? high >= best : low <= best);
  const nearCeiling = ceiling === null || top[0].blocks < 2 ? null : reaches(ceiling);
  return {
    topUnresolved,
    nearCeiling,
    saturated: topUnresolved && nearCeiling,
    detectableGap: gap,
  };
}

/** The median half-width of the paired tests among these entries, in any order. */
export function detectableGap(entries: readonly Estimate[]): number | null {
  const gaps = entries
    .flatMap((a, at) => entries.slice(at + 1).map((b) => pairedTest(a, b).halfWidth))
    .filter((gap) => gap > 0 && gap < UNBOUNDED);
  return gaps.length > 0 ? median(gaps) : null;
}
