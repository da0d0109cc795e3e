import { TeamMember, type Team } from '@holdout/backend';
import type { EntityManager } from 'typeorm';

export async function findTeamOf(
  manager: EntityManager,
  userId: string,
  benchmarkId: string,
): Promise<Team | undefined> {
  const members = await manager.find(TeamMember, {
    where: { benchmarkId, userId },
    relations: { team: true },
  });
  return members.at(0)?.team;
}
