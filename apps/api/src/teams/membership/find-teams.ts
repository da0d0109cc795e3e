import { Team } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { searchPattern } from '../../platform/http/search-pattern.js';
import type { TeamsQuery } from './teams.schemas.js';

const HAS_SUBMITTED = 'EXISTS (SELECT FROM submissions s WHERE s.team_id = team.id)';

const WITH: Record<NonNullable<TeamsQuery['with']>, string> = {
  submissions: HAS_SUBMITTED,
  'no-submissions': `NOT ${HAS_SUBMITTED}`,
  grants: `EXISTS (SELECT FROM extensions x
    WHERE x.team_id = team.id AND (x.extra_quota > 0 OR x.closes IS NOT NULL))`,
  'no-members': 'NOT EXISTS (SELECT FROM team_members m WHERE m.team_id = team.id)',
};

const MATCHES = `(team.name ~ :pattern OR team.alias ~ :pattern OR EXISTS (
  SELECT FROM team_members m JOIN users u ON u.id = m.user_id
  WHERE m.team_id = team.id AND (u.name ~ :pattern OR u.email ~ :pattern)))`;

/** One page of the teams that an organiser looks for, and how many there are in all. */
export function findTeams(
  manager: EntityManager,
  benchmarkId: string,
  query: TeamsQuery,
): Promise<[Team[], number]> {
  const teams = manager.createQueryBuilder(Team, 'team').where({ benchmarkId });
  if (query.with) teams.andWhere(WITH[query.with]);
  if (query.search) teams.andWhere(MATCHES, { pattern: searchPattern(query.search) });
  return teams
    .orderBy({ 'team.name': 'ASC', 'team.id': 'ASC' })
    .offset(query.offset)
    .limit(query.limit)
    .getManyAndCount();
}
