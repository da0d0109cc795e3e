import { quote } from '@holdout/formats';
import { Refusal } from '../model/outcome.js';
import type { TeamState } from '../model/state.js';
import { loggedTeam, type Draft } from './draft.js';
import {
  addTeam,
  freeName,
  mergeTeams,
  nameKey,
  recordMembers,
  removeMember,
  renameTeam,
} from './membership.js';

export interface RosterTeam {
  name: string;
  userIds: string[];
  /** Used if the team has to be made. */
  newTeamId: string;
}

/** A roster that would make a team too large. */
export class TeamTooLarge extends Refusal {
  constructor(
    readonly teamName: string,
    size: number,
    limit: number,
  ) {
    super(
      'team-full',
      `${quote(teamName)} would have ${size} members, and the largest size is ${limit}.`,
    );
  }
}

/** Puts people into the teams that a roster names. */
export function formTeams(draft: Draft, { teams: listed }: { teams: RosterTeam[] }): void {
  const { state } = draft;
  draft.requireOrganiser();
  const teamOf = new Map(state.teams.flatMap((team) => team.memberIds.map((id) => [id, team])));
  const byKey = (namesakes: boolean): Map<string, TeamState> =>
    new Map(
      state.teams
        .filter(({ namesakeId }) => (namesakeId !== null) === namesakes)
        .map((team) => [nameKey(team.name), team]),
    );
  const [named, namesakes] = [byKey(false), byKey(true)];
  const kept = new Set(listed.map(({ name }) => named.get(nameKey(name))));

  // Planned before anyone moves, so that the order of the rows decides nothing. A team that the
  // roster does not name is absorbed if all its members go to one team.
  const plans = listed.map((row) => {
    const present = new Set(row.userIds.flatMap((id) => teamOf.get(id) ?? []));
    const goesWhole = (team: TeamState): boolean =>
      !kept.has(team) && team.memberIds.every((id) => row.userIds.includes(id));
    return { ...row, absorbed: [...present].filter(goesWhole) };
  });

  const moves = plans.flatMap(({ name, userIds }) => {
    const team = named.get(nameKey(name));
    return userIds.flatMap((id) => (team && teamOf.get(id) === team ? [] : [teamOf.get(id), team]));
  });
  recordMembers(draft, moves);

  const grown = new Map<TeamState, string>();
  for (const { name, userIds, newTeamId, absorbed } of plans) {
    // A team that was renamed, by its members or in the roster, is still the same team.
    const existing = named.get(nameKey(name));
    const renamed = existing ? undefined : absorbed.find(({ namesakeId }) => namesakeId === null);
    const team = existing ?? renamed ?? addTeam(state, newTeamId, name);
    if (renamed) {
      renameTeam(draft, team, name);
      draft.log('team-renamed', loggedTeam(team));
    }
    for (const userId of userIds.filter((id) => teamOf.get(id) !== team)) {
      const old = teamOf.get(userId);
      if (old) removeMember(old, userId);
      team.memberIds.push(userId);
      grown.set(team, name);
      draft.log('member-added', loggedTeam(team), userId);
    }
    for (const old of absorbed) if (old !== team) mergeTeams(draft, old, team);

    const namesake = existing ? undefined : namesakes.get(nameKey(name));
    if (namesake && state.teams.includes(namesake)) {
      renameTeam(draft, namesake, freeName(state, namesake.name));
    }
  }

  const limit = state.settings.maxTeamSize ?? Infinity;
  for (const [{ memberIds }, name] of grown) {
    if (memberIds.length > limit) throw new TeamTooLarge(name, memberIds.length, limit);
  }
}
