import { IS_ANONYMOUS } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { COUNTS_AS_REVEAL } from '../../benchmarks/reveals/past-reveals.js';

export type TeamReader = 'organiser' | 'member';

/**
 * A board's count, with the anonymous entries that it leaves out. Those that a member sent in another
 * team count only for organisers ($2), or the count would tell this team that the other has some.
 */
const TEAM_REVEALS = `
  SELECT t.id AS "teamId", p.name AS phase, count(DISTINCT s.revealed_in)::int AS count
  FROM teams t
  CROSS JOIN LATERAL (SELECT ARRAY(SELECT user_id FROM team_members WHERE team_id = t.id) AS ids) members
  JOIN submissions s ON s.team_id = t.id OR s.member_ids && members.ids
  JOIN phases p ON p.id = s.phase_id AND p.benchmark_id = t.benchmark_id
  WHERE t.id = ANY ($1) AND (p.reveal_every IS NOT NULL OR p.reveals > 1) AND ${COUNTS_AS_REVEAL}
    AND ($2 OR s.team_id = t.id OR NOT ${IS_ANONYMOUS})
  GROUP BY t.id, p.id ORDER BY p.position`;

/** How many reveals each team has had, in the phases whose boards count them. */
export const teamReveals = (
  manager: EntityManager,
  teamIds: string[],
  reader: TeamReader,
): Promise<{ teamId: string; phase: string; count: number }[]> =>
  manager.query(TEAM_REVEALS, [teamIds, reader === 'organiser']);
