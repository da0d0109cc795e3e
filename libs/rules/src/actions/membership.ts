import { counted, quote } from '@holdout/formats';
import { groupsOf, latest, phaseOf, teamOfUser } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import type { EntryState, State, TeamState } from '../model/state.js';
import { keepOneFinal } from '../phases/finals.js';
import { isInRecord } from '../phases/record.js';
import { grantOf } from '../phases/schedule.js';
import type { Draft } from './draft.js';

// The steps that joining, merging and rosters are made of.

export const nameKey = (name: string): string => name.normalize('NFKC').toLowerCase();

/** The names that teams other than `own` have, are shown under, or had in a final ranking. */
export function namesTaken({ teams, entries }: State, own?: TeamState): Set<string> {
  const names = [
    ...teams.filter((team) => team !== own).flatMap(({ name, alias }) => [name, alias]),
    ...entries.filter(({ teamId }) => teamId !== own?.id).map((one) => one.recordedTeamName),
  ];
  return new Set(names.filter((name) => name !== null).map(nameKey));
}

/** A user's name as a team's, with a number after it if another team has it. */
export function freeName(state: State, name: string): string {
  const taken = namesTaken(state);
  let free = name;
  for (let number = 2; taken.has(nameKey(free)); number++) free = `${name} (${number})`;
  return free;
}

export function addTeam(state: State, id: string, name: string, namesakeId?: string): TeamState {
  const team = { id, name, alias: null, codeHash: null, codeExpiresAt: null };
  state.teams.push({ ...team, namesakeId: namesakeId ?? null, memberIds: [] });
  return state.teams[state.teams.length - 1];
}

/** The actor's team, which is a new team of one if they have none. */
export function ownTeam({ state, actor, userId }: Draft, newTeamId: string): TeamState {
  const existing = teamOfUser(state, userId);
  if (existing) return existing;
  const team = addTeam(state, newTeamId, freeName(state, actor.name), userId);
  team.memberIds.push(userId);
  return team;
}

const entriesOf = (state: State, { id }: TeamState): EntryState[] =>
  state.entries.filter(({ teamId }) => teamId === id);

/** A final ranking keeps the name that the team had in it. */
export function renameTeam(draft: Draft, team: TeamState, name: string): void {
  const { state, now } = draft;
  for (const entry of entriesOf(state, team).filter((one) => isInRecord(state, one, now))) {
    const recorded = entry.recordedTeamName ?? team.name;
    entry.recordedTeamName = recorded === name ? null : recorded;
    if (recorded === name) continue;
    draft.tell('warning', 'name-kept', `Final rankings keep the name ${quote(recorded)}.`);
  }
  team.name = name;
}

/** Has final rankings keep the members that these teams have now. True if one of them is in any. */
export function recordMembers({ state, now }: Draft, teams: (TeamState | undefined)[]): boolean {
  const members = new Map(teams.map((team) => [team?.id, team?.memberIds]));
  const entries = state.entries.filter(
    (one) => members.has(one.teamId) && isInRecord(state, one, now),
  );
  for (const entry of entries) entry.recordedMemberIds ??= [...(members.get(entry.teamId) ?? [])];
  return entries.length > 0;
}

/** The team's code ends too, since they know it. */
export function removeMember(team: TeamState, userId: string): void {
  team.memberIds = team.memberIds.filter((id) => id !== userId);
  team.codeHash = team.codeExpiresAt = null;
}

/**
 * Members, grants and entries move, and with the entries the quota that they spent. Unless
 * `withRecords`, entries of a final ranking stay, and so does the emptied team that they are under.
 */
export function mergeTeams(
  draft: Draft,
  source: TeamState,
  target: TeamState,
  { withRecords = false } = {},
): void {
  const { state, now } = draft;
  target.memberIds.push(...source.memberIds);
  for (const userId of source.memberIds) removeMember(source, userId);

  for (const grant of state.grants.filter(({ teamId }) => teamId === source.id)) {
    const other = grantOf(state, phaseOf(state, grant), target.id);
    // What both teams spent adds up, so what both were granted does too.
    grant.extraQuota += other?.extraQuota ?? 0;
    grant.closes = latest([grant.closes, other?.closes ?? null]);
    grant.teamId = target.id;
    state.grants = state.grants.filter((one) => one !== other);
  }

  for (const entry of entriesOf(state, source)) {
    if (withRecords || !isInRecord(state, entry, now)) entry.teamId = target.id;
  }
  const united = entriesOf(state, target);
  if (withRecords) for (const entry of united) entry.recordedTeamName = null;
  for (const group of groupsOf(united)) {
    if (!withRecords && isInRecord(state, group[0], now)) continue;
    keepOneFinal(phaseOf(state, group[0]), group);
  }

  const staying = entriesOf(state, source).filter(({ dryRun }) => !dryRun).length;
  if (staying === 0) {
    for (const entry of entriesOf(state, source)) entry.teamId = target.id;
    state.teams = state.teams.filter((team) => team !== source);
    return;
  }
  const message =
    `A final ranking is a record, so ${quote(source.name)} keeps its ` +
    `${counted(staying, 'submission')} there. Only an organiser's merge moves them.`;
  draft.tell('warning', 'entries-stay', message);
}

export function checkSize({ settings: { maxTeamSize } }: State, { memberIds }: TeamState): void {
  if (memberIds.length <= (maxTeamSize ?? Infinity)) return;
  throw new Refusal('team-full', `The largest size of a team here is ${maxTeamSize}.`);
}
