import { latest } from '../model/find.js';
import type { GrantState, PhaseState, PhaseStatus, State } from '../model/state.js';

export function statusAt(
  { opens, closes }: Pick<PhaseState, 'opens' | 'closes'>,
  at: Date,
): PhaseStatus {
  return opens && at < opens ? 'upcoming' : closes && at > closes ? 'closed' : 'open';
}

export const grantOf = (state: State, phase: PhaseState, teamId?: string): GrantState | undefined =>
  state.grants.find((grant) => grant.phaseId === phase.id && grant.teamId === teamId);

/** The phase's dates for one team, with its extension. */
export function datesFor(
  state: State,
  phase: PhaseState,
  teamId?: string,
): Pick<PhaseState, 'opens' | 'closes'> {
  const extension = grantOf(state, phase, teamId)?.closes ?? null;
  return { opens: phase.opens, closes: phase.closes && latest([phase.closes, extension]) };
}

/** When the phase is closed to every team. Null if it has no deadline. */
export function lastDeadline(state: State, phase: PhaseState): Date | null {
  const grants = state.grants.filter(({ phaseId }) => phaseId === phase.id);
  return phase.closes && latest([phase.closes, ...grants.map(({ closes }) => closes)]);
}
