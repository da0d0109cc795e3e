import { isSameTime, latest, liveVersionOf } from '../model/find.js';
import { seals } from '../model/policy.js';
import type { PhaseState, State } from '../model/state.js';
import { overlapsOf } from './labels.js';
import { lastDeadline } from './schedule.js';

/**
 * When the clock will reveal a phase, or null if it will not. It waits for the deadline and for
 * every extension, also those of any phase that seals the same labels and opens before `revealAt`.
 */
export function revealDue(state: State, phase: PhaseState): Date | null {
  const { revealAt, handledRevealAt } = phase;
  if (!seals(phase) || !revealAt || isSameTime(revealAt, handledRevealAt)) return null;
  const twins = overlapsOf(state, liveVersionOf(state, phase))
    .map(({ sealing }) => sealing)
    .filter(({ opens }) => !opens || opens < revealAt);
  return latest([revealAt, ...[phase, ...twins].map((one) => lastDeadline(state, one))]);
}
