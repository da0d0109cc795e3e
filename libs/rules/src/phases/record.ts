import { groupsOf, phaseOf } from '../model/find.js';
import type { EntryState, PhaseState, State } from '../model/state.js';
import { isLate, isListed } from './boards.js';
import { isCandidate, standsAsFinal } from './finals.js';
import { statusAt } from './schedule.js';
import { claimsOf } from '../model/fields.js';

/** Whether the phase's ranking is a record, which only an organiser can change. */
export function isRecord(state: State, phase: PhaseState, now: Date): boolean {
  if (state.settings.status === 'archived' || phase.settledAt) return true;
  return phase.reveals > 0 && statusAt(phase, now) === 'closed';
}

/** Whether the entry belongs to a phase that is a record, and so stays with its team and its name. */
export function isInRecord(state: State, entry: EntryState, now: Date): boolean {
  const phase = phaseOf(state, entry);
  return isRecord(state, phase, now) && !entry.isBaseline && !isLate(phase, entry);
}

/**
 * Who stands where in each phase that is a record, as a text for each entry that stands there or
 * that a reinstatement or a further reveal could put there. An action touches the record if it changes this map.
 */
export function recordOf(state: State, now: Date): Map<string, string> {
  const teamNames = new Map(state.teams.map(({ id, name }) => [id, name]));
  const record = new Map<string, string>();
  for (const group of groupsOf(state.entries.filter((entry) => isInRecord(state, entry, now)))) {
    const phase = phaseOf(state, group[0]);
    const isVacant = phase.settledAt !== null && !group.some(standsAsFinal);
    for (const entry of group) {
      const { id, name, teamId, recordedTeamName, revealedIn, revealedAsFinal, disqualifiedFor } =
        entry;
      const stands =
        state.settings.status === 'archived' ||
        revealedIn !== null ||
        revealedAsFinal ||
        (isVacant && isCandidate(phase, entry));
      if (!stands || !isListed({ ...entry, disqualifiedFor: null }) || entry.status !== 'scored')
        continue;
      const teamName = recordedTeamName ?? teamNames.get(teamId);
      const claims = claimsOf(state.settings.fields, entry);
      record.set(
        id,
        JSON.stringify([name, teamId, teamName, revealedAsFinal, disqualifiedFor !== null, claims]),
      );
    }
  }
  return record;
}
