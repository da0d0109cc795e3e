import { Team, TeamMember, User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';

/** The id of the user's team in a benchmark, which is a new team of one if they have none. */
export async function teamOf(
  manager: EntityManager,
  user: User,
  benchmarkId: string,
): Promise<string> {
  // Locked, so that a person's first two submissions do not make two teams.
  await manager.findOne(User, { where: { id: user.id }, lock: { mode: 'for_no_key_update' } });
  const member = await manager.findOneBy(TeamMember, { benchmarkId, userId: user.id });
  if (member) return member.teamId;
  const team = await manager.save(Team, { benchmarkId, name: user.name });
  await manager.insert(TeamMember, { benchmarkId, userId: user.id, teamId: team.id });
  return team.id;
}
