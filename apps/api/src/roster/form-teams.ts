import { audit, Team, TeamMember, type Benchmark, type User } from '@holdout/backend';
import { quote } from '@holdout/formats';
import { IsNull, type EntityManager } from 'typeorm';
import { findTeamOf, inAnyCase, memberIdsOf, merge, removeMember } from '../teams/team-rows.js';
import { badRow, type RosterRow } from './read-roster.js';

type Listed = RosterRow & { userId: string };

/** Puts people into the teams that their rows name. The caller holds the benchmark's lock. */
export async function formTeams(
  manager: EntityManager,
  admin: User,
  { id: benchmarkId, slug, maxTeamSize }: Benchmark,
  people: Listed[],
): Promise<{ teamsCreated: number; membersMoved: number }> {
  const groups = new Map<string, Listed[]>();
  for (const row of people) {
    if (row.team !== undefined) groups.set(row.team, [...(groups.get(row.team) ?? []), row]);
  }
  const existing = new Map<string, Team>();
  for (const name of groups.keys()) {
    const named = { benchmarkId, name: inAnyCase(name), namesakeId: IsNull() };
    const team = await manager.findOneBy(Team, named);
    if (team) existing.set(name, team);
  }
  // Settled before anyone moves, so that the order of the rows decides nothing.
  const namedIds = new Set([...existing.values()].map(({ id }) => id));
  const plans = [];
  for (const [name, rows] of groups) {
    const whole = await teamsWithin(manager, benchmarkId, rows);
    plans.push({ name, rows, absorbed: whole.filter(({ id }) => !namedIds.has(id)) });
  }

  const counts = { teamsCreated: 0, membersMoved: 0 };
  const grown = new Map<string, Listed>();
  for (const { name, rows, absorbed } of plans) {
    // A team that was renamed, by its members or in the roster, is still the same team.
    const same = existing.get(name) ?? absorbed.find(({ namesakeId }) => namesakeId === null);
    const team = same ?? (await manager.save(manager.create(Team, { benchmarkId, name })));
    const record = (action: string, userId?: string): Promise<void> =>
      audit(manager, admin, action, { benchmark: slug, userId, details: { team: team.id } });
    if (!same) counts.teamsCreated++;
    else if (!existing.has(name)) {
      await manager.update(Team, team.id, { name });
      await record('team-renamed');
    }
    for (const row of rows) {
      const old = await findTeamOf(manager, row.userId, benchmarkId);
      if (old?.id === team.id) continue;
      if (old) await removeMember(manager, old, row.userId);
      await manager.insert(TeamMember, { benchmarkId, userId: row.userId, teamId: team.id });
      await record('member-added', row.userId);
      counts.membersMoved++;
      grown.set(team.id, row);
    }
    for (const old of absorbed) if (old.id !== team.id) await merge(manager, old, team.id);
  }

  for (const [teamId, row] of grown) {
    const size = await manager.countBy(TeamMember, { teamId });
    if (size <= (maxTeamSize ?? Infinity)) continue;
    const message = `${quote(row.team ?? '')} would have ${size} members, and the largest size is ${maxTeamSize}.`;
    throw badRow('team-full', row, message);
  }
  return counts;
}

/** The present teams that have no member outside these rows. */
async function teamsWithin(
  manager: EntityManager,
  benchmarkId: string,
  rows: Listed[],
): Promise<Team[]> {
  const teams = new Map<string, Team>();
  for (const { userId } of rows) {
    const team = await findTeamOf(manager, userId, benchmarkId);
    if (team) teams.set(team.id, team);
  }
  const listed = new Set(rows.map(({ userId }) => userId));
  const within = [];
  for (const team of teams.values()) {
    if ((await memberIdsOf(manager, team.id)).every((id) => listed.has(id))) within.push(team);
  }
  return within;
}
