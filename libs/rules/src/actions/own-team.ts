import { counted, quote } from '@holdout/formats';
import { teamOfUser } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import type { TeamState } from '../model/state.js';
import { isInRecord } from '../phases/record.js';
import { loggedTeam, type Draft } from './draft.js';
import {
  checkSize,
  mergeTeams,
  nameKey,
  namesTaken,
  ownTeam,
  recordMembers,
  removeMember,
  renameTeam,
} from './membership.js';

// What people do to their own team. `newTeamId` is used if the actor has none yet.

function refuseIfLocked({ state }: Draft): void {
  if (!state.settings.teamsLocked) return;
  throw new Refusal('teams-locked', 'Teams are locked. Ask an organiser.');
}

export function nameTeam(
  draft: Draft,
  { name, alias, newTeamId }: { name?: string; alias?: string | null; newTeamId: string },
): void {
  const { state, now } = draft;
  // An alias changes nothing that an organiser relies on.
  if (name !== undefined) refuseIfLocked(draft);
  const team = ownTeam(draft, newTeamId);
  const refuseIfAmong = (taken: Set<string>, text: string): void => {
    if (!taken.has(nameKey(text))) return;
    throw new Refusal('name-taken', `${quote(text)} is taken. Choose another.`);
  };
  const isRenamed = name !== undefined && name !== team.name;
  if (isRenamed) refuseIfAmong(namesTaken(state, team), name);
  if (typeof alias === 'string') {
    // An alias may equal a name that another alias hides: refusing it would give that name away.
    const others = state.teams.filter((other) => other !== team);
    const asShown = others.map((other) => ({ ...other, name: other.alias ?? other.name }));
    refuseIfAmong(namesTaken({ ...state, teams: asShown }, team), alias);
  }

  if (isRenamed) {
    renameTeam(draft, team, name);
    team.namesakeId = null;
  }
  if (alias === undefined || alias === team.alias) return;
  const isShownBy = (other: TeamState): boolean =>
    other !== team && nameKey(other.alias ?? '') === nameKey(team.name);
  if (alias === null && state.teams.some(isShownBy)) {
    throw new Refusal(
      'name-taken',
      `Another team is shown as ${quote(team.name)}. Rename yours first.`,
    );
  }
  team.alias = alias;
  if (state.entries.some((entry) => entry.teamId === team.id && isInRecord(state, entry, now))) {
    draft.log('alias-changed', { ...loggedTeam(team), alias });
  }
}

/** A new code ends the one before. */
export function invite(
  draft: Draft,
  { newTeamId, ...code }: { codeHash: string; codeExpiresAt: Date; newTeamId: string },
): void {
  refuseIfLocked(draft);
  const team = ownTeam(draft, newTeamId);
  team.codeHash = code.codeHash;
  team.codeExpiresAt = code.codeExpiresAt;
}

/** Someone who was alone in their team brings its entries and grants along. */
export function join(draft: Draft, { codeHash }: { codeHash: string }): void {
  const { state, now, userId } = draft;
  refuseIfLocked(draft);
  const team = state.teams.find((one) => one.codeHash === codeHash);
  if (!team?.codeExpiresAt || team.codeExpiresAt <= now) {
    throw new Refusal('invalid-code', 'No team here has this code now. Ask for a new one.');
  }
  const old = teamOfUser(state, userId);
  if (old === team) return;
  const concernsRecord = recordMembers(draft, [old, team]);
  if (old?.memberIds.length === 1) {
    const moving = state.entries.filter(
      (one) => one.teamId === old.id && !one.dryRun && !isInRecord(state, one, now),
    );
    const message = `${quote(team.name)} takes over your ${counted(moving.length, 'submission')}, for good.`;
    if (moving.length > 0) draft.tell('irreversible', 'entries-move', message);
    mergeTeams(draft, old, team);
  } else {
    if (old) removeMember(old, userId);
    team.memberIds.push(userId);
  }
  checkSize(state, team);
  if (concernsRecord) {
    draft.log('member-moved', { ...(old && loggedTeam(old)), ...loggedTeam(team, 'into') }, userId);
  }
}

export function leave(draft: Draft): void {
  refuseIfLocked(draft);
  const team = teamOfUser(draft.state, draft.userId);
  if (!team || team.memberIds.length === 1) {
    throw new Refusal('already-alone', 'You are a team of one already.');
  }
  if (recordMembers(draft, [team])) draft.log('member-moved', loggedTeam(team), draft.userId);
  removeMember(team, draft.userId);
}
