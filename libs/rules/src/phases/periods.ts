import { latest } from '../model/find.js';
import type { EntryState, PhaseState, Recurrence, State } from '../model/state.js';
import { lastDeadline } from './schedule.js';

// `reveal.every` cuts a phase into periods. Each has its own final entries, and ends with a reveal.

/** The first midnight (UTC) after `time` that begins a month, or a Monday. */
export function boundaryAfter(every: Recurrence, time: Date): Date {
  const [year, month, day] = [time.getUTCFullYear(), time.getUTCMonth(), time.getUTCDate()];
  const sinceMonday = (time.getUTCDay() + 6) % 7;
  return new Date(
    every === 'month' ? Date.UTC(year, month + 1, 1) : Date.UTC(year, month, day - sinceMonday + 7),
  );
}

/** Whether the phase has a schedule, and has not had its last reveal. */
export const isOnSchedule = ({ revealEvery, settledAt }: PhaseState): boolean =>
  revealEvery !== null && settledAt === null;

/** The period that the deadline falls in is the last, and runs until every extension has ended. */
export const isLastPeriod = ({ closes }: PhaseState, end: Date): boolean =>
  closes !== null && end >= closes;

/** Whether its period has yet to be revealed. */
export const isPending = ({ revealedAt }: PhaseState, entry: EntryState): boolean =>
  entry.revealedIn === null && (revealedAt === null || entry.receivedAt > revealedAt);

/** A number for the entry's period, which is higher for a later one. Without a schedule there is one. */
export function periodOf(phase: PhaseState, entry: EntryState): number {
  const { revealEvery, revealTimes, revealedAt, periodEnd } = phase;
  const { receivedAt } = entry;
  if (revealEvery === null) return 0;
  if (!isPending(phase, entry)) {
    return Number(revealTimes.find((time) => time && time >= receivedAt) ?? revealedAt);
  }
  if (periodEnd === null) return Infinity;
  // While no worker runs, entries arrive for periods after the one that is due.
  const justBefore = new Date(receivedAt.getTime() - 1);
  const end = receivedAt <= periodEnd ? periodEnd : boundaryAfter(revealEvery, justBefore);
  return isLastPeriod(phase, end) ? Infinity : end.getTime();
}

/** The entries of each period that has any. */
export function byPeriod(phase: PhaseState, entries: EntryState[]): EntryState[][] {
  const periods = new Map<number, EntryState[]>();
  for (const entry of entries) {
    const period = periodOf(phase, entry);
    if (!periods.get(period)?.push(entry)) periods.set(period, [entry]);
  }
  return [...periods.values()];
}

/**
 * What `periodEnd` must be, whatever has become of the schedule and the dates. A period that has ended
 * waits for its reveal, and a schedule that starts never reveals for the time before it.
 */
export function currentPeriodEnd(state: State, phase: PhaseState, now: Date): Date | null {
  const { revealEvery, periodEnd, opens, revealedAt } = phase;
  if (!revealEvery || !isOnSchedule(phase) || state.settings.status === 'archived') return null;
  if (periodEnd && periodEnd <= now) return periodEnd;
  const deadline = lastDeadline(state, phase);
  if (!periodEnd && deadline && deadline < now) return null;
  return boundaryAfter(revealEvery, latest([now, opens, revealedAt]) ?? now);
}
