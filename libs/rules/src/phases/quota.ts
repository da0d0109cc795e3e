import { liveVersionOf, teamOfUser, versionsOf } from '../model/find.js';
import type { EntryState, PhaseState, PhaseStatus, Quota, State } from '../model/state.js';
import { datesFor, grantOf, statusAt } from './schedule.js';

export const PERIODS = { perDay: 'a day', perMonth: 'a month', total: 'in all' };

export interface QuotaPeriod {
  period: keyof Quota;
  allowed: number;
  used: number;
  resetsAt: string | null;
}

/** What a user may still submit to a phase and track. */
export interface Allowance {
  state: PhaseStatus;
  closes: Date | null;
  /** The periods that the phase limits, shortest first. */
  periods: QuotaPeriod[];
}

export function allowanceOf(
  state: State,
  userId: string,
  phase: PhaseState,
  trackName: string,
  now: Date,
): Allowance {
  const team = teamOfUser(state, userId);
  const members = team?.memberIds ?? [userId];
  const tracks = tracksCharged(state, phase, trackName);
  // A submission holds its place while it waits, and keeps it only if it is scored. It counts
  // against its team, and against whichever team each of those who were then its members is in now.
  const isSpent = (entry: EntryState): boolean =>
    entry.phaseId === phase.id &&
    !entry.dryRun &&
    !entry.isBaseline &&
    entry.status !== 'unscored' &&
    (entry.teamId === team?.id || entry.memberIds.some((id) => members.includes(id))) &&
    tracks(entry.trackName);
  const spent = state.entries.filter(isSpent);

  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const spans = [
    { period: 'perDay', from: Date.UTC(year, month, day), to: Date.UTC(year, month, day + 1) },
    { period: 'perMonth', from: Date.UTC(year, month, 1), to: Date.UTC(year, month + 1, 1) },
    { period: 'total', from: -Infinity, to: null },
  ] as const;
  const extra = grantOf(state, phase, team?.id)?.extraQuota ?? 0;
  const periods = spans.flatMap(({ period, from, to }) => {
    const limit = phase.quota[period];
    if (limit === undefined) return [];
    const used = spent.filter(({ receivedAt }) => receivedAt.getTime() >= from).length;
    const resetsAt = to === null ? null : new Date(to).toISOString();
    return { period, allowed: limit + extra, used, resetsAt };
  });
  const dates = datesFor(state, phase, team?.id);
  const isArchived = state.settings.status === 'archived';
  return { state: isArchived ? 'closed' : statusAt(dates, now), closes: dates.closes, periods };
}

/**
 * Tells whether entries of a track count against `trackName`. Those of a track that has gone count
 * against the tracks that took its place: the new ones with one of its tasks, or else all new ones.
 */
function tracksCharged(
  state: State,
  phase: PhaseState,
  trackName: string,
): (name: string) => boolean {
  const live = liveVersionOf(state, phase).tracks;
  return (name) => {
    if (live.some((track) => track.name === name)) return name === trackName;
    const former = versionsOf(state, phase)
      .map(({ tracks }) => tracks)
      .find((tracks) => tracks.some((track) => track.name === name));
    const tasks = former?.find((track) => track.name === name)?.tasks ?? [];
    const added = live.filter((track) => !former?.some((old) => old.name === track.name));
    const alike = added.filter((track) => track.tasks.some((task) => tasks.includes(task)));
    return (alike.length > 0 ? alike : added).some((track) => track.name === trackName);
  };
}
