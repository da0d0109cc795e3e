import { quote } from '@holdout/formats';
import { byId, byName } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import { grantOf } from '../phases/schedule.js';
import { loggedTeam, type Draft } from './draft.js';
import { checkSize, mergeTeams, removeMember } from './membership.js';

// What organisers do to teams, locked or not.

export function merge(draft: Draft, { teamId, into }: { teamId: string; into: string }): void {
  const { state } = draft;
  draft.requireOrganiser();
  const [source, target] = [teamId, into].map((id) => byId('team', state.teams, id));
  if (source === target) throw new Refusal('invalid-request', 'into: name another team.');
  mergeTeams(draft, source, target, { withRecords: true });
  checkSize(state, target);
  const message = `${quote(source.name)} becomes part of ${quote(target.name)}, with its entries and grants.`;
  draft.tell('irreversible', 'teams-merged', message);
  draft.log('teams-merged', { ...loggedTeam(source), ...loggedTeam(target, 'into') });
}

export function expel(draft: Draft, { teamId, userId }: { teamId: string; userId: string }): void {
  draft.requireOrganiser();
  const team = byId('team', draft.state.teams, teamId);
  if (!team.memberIds.includes(userId)) {
    throw new Refusal('not-found', `There is no member ${quote(userId)}.`);
  }
  removeMember(team, userId);
  for (const entry of draft.state.entries.filter((one) => one.teamId === teamId)) {
    entry.recordedMemberIds &&= entry.recordedMemberIds.filter((id) => id !== userId);
  }
  draft.log('member-removed', loggedTeam(team), userId);
}

interface Grant {
  teamId: string;
  phase?: string;
  extraQuota?: number;
  closes?: Date | null;
}

/** Each half of a grant replaces that half of an earlier one, and leaves the other as it was. */
export function grant(draft: Draft, granted: Grant): void {
  const { state, now } = draft;
  draft.requireOrganiser();
  const phase = byName('phase', state.phases, granted.phase);
  const team = byId('team', state.teams, granted.teamId);
  const earlier = grantOf(state, phase, team.id);
  const { extraQuota = earlier?.extraQuota ?? 0, closes = earlier?.closes ?? null } = granted;
  state.grants = state.grants.filter((one) => one !== earlier);
  state.grants.push({ teamId: team.id, phaseId: phase.id, extraQuota, closes });

  if (phase.settledAt && granted.closes && granted.closes > now) {
    const message = `The phase ${quote(phase.name)} is closed and revealed, so what the team sends now is marked late and does not rank.`;
    draft.tell('warning', 'entries-late', message);
  }
  const details = { phase: phase.name, extraQuota, closes: closes?.toISOString() ?? null };
  draft.log('team-extended', { ...loggedTeam(team), ...details });
}
