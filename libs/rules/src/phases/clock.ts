import { isSameTime, latest, liveVersionOf } from '../model/find.js';
import { seals } from '../model/policy.js';
import type { PhaseState, State } from '../model/state.js';
import { overlapsOf } from './labels.js';
import { isLastPeriod } from './periods.js';
import { lastDeadline } from './schedule.js';

/**
 * When the clock will next reveal a phase, or null if it will not. It waits for the deadline and for
 * every extension, also those of any phase that seals the same labels and opens before `revealAt`.
 */
export function revealDue(state: State, phase: PhaseState): Date | null {
  const { revealAt, handledRevealAt } = phase;
  if (!seals(phase)) return null;
  if (phase.revealEvery) return holdingUp(state, phase).length > 0 ? null : periodDue(state, phase);
  if (!revealAt || isSameTime(revealAt, handledRevealAt)) return null;
  const twins = twinsOpenBefore(state, phase, revealAt);
  return latest([revealAt, ...[phase, ...twins].map((one) => lastDeadline(state, one))]);
}

/** What `madeDueAt` must be after an action that led from `before` to `state`. */
export function madeDueAt(before: State, state: State, phase: PhaseState, now: Date): Date | null {
  const isDueIn = (one: State): boolean => {
    const own = one.phases.find(({ id }) => id === phase.id);
    const due = own?.revealAt && revealDue(one, own);
    return Boolean(due && due <= now);
  };
  if (!isDueIn(state)) return null;
  return isDueIn(before) ? phase.madeDueAt : now;
}

/** The phases whose sealed labels the schedule's next reveal would show. It waits for their reveal. */
export function holdingUp(state: State, phase: PhaseState): PhaseState[] {
  const due = periodDue(state, phase);
  return due ? twinsOpenBefore(state, phase, due) : [];
}

function periodDue(state: State, phase: PhaseState): Date | null {
  const { periodEnd } = phase;
  return periodEnd && isLastPeriod(phase, periodEnd) ? lastDeadline(state, phase) : periodEnd;
}

const twinsOpenBefore = (state: State, phase: PhaseState, time: Date): PhaseState[] =>
  overlapsOf(state, liveVersionOf(state, phase))
    .map(({ sealing }) => sealing)
    .filter(({ opens }) => !opens || opens < time);
