import { randomUUID } from 'node:crypto';
import { carryOut, TeamMember, type Benchmark, type User } from '@holdout/backend';
import { TeamTooLarge } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { badRow, type RosterRow } from './read-roster.js';
import type { RosterResult } from './roster.schemas.js';

/** Puts people into the teams that their rows name. The caller holds the benchmark's lock. */
export async function formTeams(
  manager: EntityManager,
  { id, name }: User,
  benchmark: Benchmark,
  people: (RosterRow & { userId: string })[],
): Promise<Pick<RosterResult, 'teamsCreated' | 'membersPlaced' | 'membersTransferred'>> {
  const members = new Map<string, string[]>();
  for (const { team, userId } of people) {
    if (team !== undefined) members.set(team, [...(members.get(team) ?? []), userId]);
  }
  const teams = [...members].map(([name, userIds]) => ({ name, userIds, newTeamId: randomUUID() }));
  const before = await manager.findBy(TeamMember, { benchmarkId: benchmark.id });
  const hadTeam = new Set<unknown>(before.map(({ userId }) => userId));
  const admin = { id, name, isOrganiser: true };
  const decision = await carryOut(manager, benchmark, admin, { type: 'formTeams', teams });
  if (!decision.isAllowed) {
    const { refusal } = decision;
    const row =
      refusal instanceof TeamTooLarge && people.findLast(({ team }) => team === refusal.teamName);
    throw row ? badRow(refusal.code, row, refusal.message) : refusal;
  }
  const ids = new Set(decision.state.teams.map((team) => team.id));
  const added = decision.events.filter(({ action }) => action === 'member-added');
  const membersTransferred = added.filter(({ userId }) => hadTeam.has(userId)).length;
  return {
    teamsCreated: teams.filter(({ newTeamId }) => ids.has(newTeamId)).length,
    membersPlaced: added.length - membersTransferred,
    membersTransferred,
  };
}
