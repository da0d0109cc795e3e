import { markStale, Submission, Team, TeamMember, User, type Benchmark } from '@holdout/backend';
import { Raw, type FindOperator, type EntityManager } from 'typeorm';
import { requireActive } from '../auth/sign-in.service.js';
import { ApiError } from '../http/api-error.js';

// Whoever changes a team holds its benchmark's lock: see `lockBenchmark`.

export const inAnyCase = (text: string): FindOperator<string> =>
  Raw((column) => `lower(${column}) = lower(:text)`, { text }) as FindOperator<string>;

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

/** The user's team in a benchmark, which is a new team of one if they have none. */
export async function teamOf(
  manager: EntityManager,
  userId: string,
  benchmarkId: string,
): Promise<Team> {
  // Locked, so that a person's first two submissions do not make two teams.
  const user = await manager.findOneOrFail(User, {
    where: { id: userId },
    lock: { mode: 'for_no_key_update' },
  });
  requireActive(user);
  const existing = await findTeamOf(manager, userId, benchmarkId);
  if (existing) return existing;
  const team = await manager.save(
    manager.create(Team, { benchmarkId, name: user.name, namesakeId: userId, alias: null }),
  );
  await manager.insert(TeamMember, { benchmarkId, userId, teamId: team.id });
  return team;
}

export async function memberIdsOf(manager: EntityManager, teamId: string): Promise<string[]> {
  return (await manager.findBy(TeamMember, { teamId })).map(({ userId }) => userId);
}

/** If they were alone in their old team, its entries come along. False if they are in it already. */
export async function moveInto(
  manager: EntityManager,
  userId: string,
  { id: teamId, benchmarkId }: Team,
): Promise<boolean> {
  const old = await findTeamOf(manager, userId, benchmarkId);
  if (old?.id === teamId) return false;
  if (old && (await manager.countBy(TeamMember, { teamId: old.id })) === 1) {
    await merge(manager, old, teamId);
  } else {
    if (old) await removeMember(manager, old, userId);
    await manager.insert(TeamMember, { benchmarkId, userId, teamId });
  }
  return true;
}

/** The team's code is ended too, since they know it. */
export async function removeMember(
  manager: EntityManager,
  { id: teamId }: Team,
  userId: string,
): Promise<void> {
  await manager.delete(TeamMember, { teamId, userId });
  await manager.update(Team, teamId, { codeHash: null, codeExpiresAt: null });
}

/** Members and submissions move, and with the submissions the quota that they spent. */
export async function merge(
  manager: EntityManager,
  { id, benchmarkId }: Team,
  into: string,
): Promise<void> {
  await manager.update(TeamMember, { teamId: id }, { teamId: into });
  const moved = await manager.update(Submission, { teamId: id }, { teamId: into });
  await manager.delete(Team, id);
  if (moved.affected) await markStale(manager, { benchmarkId });
}

/** Call it after the change, inside its transaction. */
export async function checkSize(
  manager: EntityManager,
  { maxTeamSize }: Benchmark,
  teamId: string,
): Promise<void> {
  if (maxTeamSize === null || (await manager.countBy(TeamMember, { teamId })) <= maxTeamSize)
    return;
  throw new ApiError(409, 'team-full', `The largest size of a team here is ${maxTeamSize}.`);
}
