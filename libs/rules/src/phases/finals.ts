import { entriesIn, groupsOf, liveVersionOf, phaseOf, type EntryGroup } from '../model/find.js';
import { policyOf } from '../model/policy.js';
import type { EntryState, PhaseState, State } from '../model/state.js';
import { isLate, isListed } from './boards.js';
import { byPeriod, isOnSchedule, isPending, periodOf } from './periods.js';

// Each team has one final entry in a phase and track: the one that a reveal releases and ranks.
// On a schedule it has one in each period, which takes the place of the one before.

/** Whether it could be final, if it were not disqualified. */
export const isCandidate = (phase: PhaseState, entry: EntryState): boolean =>
  isListed({ ...entry, disqualifiedFor: null }) && entry.merit !== null && !isLate(phase, entry);

/** Whether it is its team's row on the revealed board. */
export const standsAsFinal = (entry: EntryState): boolean =>
  entry.revealedAsFinal && entry.revealedIn !== null && isListed(entry) && entry.merit !== null;

/** Of the latest period: the team's latest choice, or else its last or its best entry, as the phase says. */
export function pickFinal(phase: PhaseState, entries: EntryState[]): EntryState | undefined {
  const replaces = (later: EntryState, earlier: EntryState): boolean => {
    const [period, earlierPeriod] = [later, earlier].map((entry) => periodOf(phase, entry));
    if (period !== earlierPeriod) return period > earlierPeriod;
    if (later.chosenAt || earlier.chosenAt)
      return Number(later.chosenAt) > Number(earlier.chosenAt);
    return phase.final === 'last' || (later.merit ?? -Infinity) > (earlier.merit ?? -Infinity);
  };
  if (entries.length === 0) return undefined;
  return entries.reduce((earlier, later) => (replaces(later, earlier) ? later : earlier));
}

/** On a schedule, the entries that a coming reveal may take. */
const contenders = (phase: PhaseState, group: EntryGroup): EntryState[] =>
  group.filter((entry) => isPending(phase, entry) && isListed(entry) && isCandidate(phase, entry));

/** The entry that a reveal would take from this group. */
export function finalOf(phase: PhaseState, group: EntryGroup): EntryState | undefined {
  const standing = group.filter(standsAsFinal);
  if (isOnSchedule(phase)) return pickFinal(phase, [...standing, ...contenders(phase, group)]);
  if (phase.settledAt && standing.length > 0) return pickFinal(phase, standing);
  // Taking an entry whose sealed scores are known would be choosing by them, so it is done only to
  // replace a final entry that was disqualified.
  const needsStandIn =
    standing.length === 0 &&
    group.some(
      ({ revealedAsFinal, disqualifiedFor }) => revealedAsFinal && disqualifiedFor !== null,
    );
  const isEligible = (entry: EntryState): boolean =>
    isListed(entry) &&
    isCandidate(phase, entry) &&
    (entry.revealedIn === null || entry.revealedAsFinal || needsStandIn);
  return pickFinal(phase, group.filter(isEligible));
}

/** The final entries of a phase: what the latest reveal took, or else what a reveal would take. */
export function finalEntries(state: State, phase: PhaseState): EntryState[] {
  return groupsOf(entriesIn(state, phase)).flatMap((group) =>
    phase.reveals > 0 ? group.filter(standsAsFinal) : (finalOf(phase, group) ?? []),
  );
}

/**
 * The entries that their teams may be told are final. Where the best one counts and the scores are
 * not shown, naming it would give a sealed comparison away.
 */
export function shownFinals(state: State): EntryState[] {
  const contests = groupsOf(state.entries).flatMap((group) => {
    const phase = phaseOf(state, group[0]);
    const periods = isOnSchedule(phase) ? byPeriod(phase, contenders(phase, group)) : [];
    return periods.length > 0 ? periods : [group];
  });
  return contests.flatMap((group) => {
    const phase = phaseOf(state, group[0]);
    const final = finalOf(phase, group);
    if (!final) return [];
    const showsScores =
      policyOf(phase).open && !liveVersionOf(state, phase).withheld.includes('open');
    const isFixed = final.chosenAt || (phase.settledAt && standsAsFinal(final));
    return showsScores || isFixed || phase.final === 'last' ? [final] : [];
  });
}

/**
 * Leaves a group with at most one entry marked as chosen and one standing as revealed. Call it
 * when entries join the group, or enter or leave the board.
 */
export function keepOneFinal(phase: PhaseState, group: EntryGroup): void {
  const claimants = group.filter((entry) => entry.revealedAsFinal && isListed(entry));
  const standing = pickFinal(phase, claimants);
  for (const entry of claimants) entry.revealedAsFinal = entry === standing;
  if (standing) standing.revealedIn ??= phase.reveals;
  keepOneMark(phase, group);
}

/** On a schedule, a choice is for one period, and ends with it. */
export function keepOneMark(phase: PhaseState, group: EntryGroup): void {
  const isOver = (entry: EntryState): boolean =>
    phase.revealEvery !== null &&
    !isPending(phase, entry) &&
    !(phase.settledAt && entry.revealedAsFinal);
  const marked = group.filter((entry) => entry.chosenAt && isListed(entry) && !isOver(entry));
  const chosen = byPeriod(phase, marked).map((rivals) => pickFinal(phase, rivals));
  for (const entry of group) {
    // A disqualified entry keeps its mark, so that reinstating it undoes everything.
    const isSuspended = entry.disqualifiedFor !== null && isCandidate(phase, entry);
    if (!chosen.includes(entry) && !isSuspended) entry.chosenAt = null;
  }
}
