import {
  IS_LISTED,
  type Part,
  type Scores,
  type Standings,
  type Submission,
} from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { PageQuery } from '../http/schemas.js';
import { filterCondition, searchPattern, type BoardFilter } from './board-filter.js';

export interface StandingsRow
  extends
    Pick<Scores, 'result'>,
    Pick<Submission, 'name' | 'declared' | 'receivedAt' | 'anonymousUntil' | 'isBaseline'> {
  rank: number;
  bestRank: number | null;
  worstRank: number | null;
  submissionId: string;
  teamId: string;
  teamName: string;
  teamSubmissions: number;
}

type Ordering = Pick<Standings, 'boardId' | 'scope' | 'sort'> & { part: Part };

const IS_ORDERING = 'st.board_id = $1 AND st.scope = $2 AND st.sort = $3';

const SLICE = `
  SELECT cardinality(st.ranks) AS total, page.*
  FROM standings st
  LEFT JOIN LATERAL
    unnest(st.evaluation_ids[$4:$5], st.ranks[$4:$5], st.best_ranks[$4:$5], st.worst_ranks[$4:$5])
    WITH ORDINALITY AS page (evaluation_id, rank, best, worst, place) ON true
  WHERE ${IS_ORDERING}`;

const filtered = (condition: string): string => `
  WITH matches AS MATERIALIZED (
    SELECT entry.*
    FROM standings st
    CROSS JOIN unnest(st.evaluation_ids, st.ranks, st.best_ranks, st.worst_ranks)
      WITH ORDINALITY AS entry (evaluation_id, rank, best, worst, place)
    JOIN evaluations e ON e.id = entry.evaluation_id
    JOIN submissions s ON s.id = e.submission_id
    JOIN teams t ON t.id = s.team_id
    WHERE ${IS_ORDERING} AND ${IS_LISTED} AND ${condition})
  SELECT counted.total, page.*
  FROM (SELECT count(*)::int AS total FROM matches) counted
  LEFT JOIN (SELECT * FROM matches ORDER BY place OFFSET $4::int - 1 LIMIT $5::int - $4::int + 1) page
    ON true`;

/**
 * One statement, so that total and rows come from the same ranking. Past the end, one row of nulls.
 * An entry that has left the board is not shown, even while the standings still hold it.
 */
const pageOf = (places: string): string => `
  WITH listed AS (
    SELECT page.total, page.place, page.rank,
           page.best AS "bestRank", page.worst AS "worstRank", sc.result, e.test_set_id,
           s.id AS "submissionId", s.name, s.declared, s.received_at AS "receivedAt",
           s.anonymous_until AS "anonymousUntil", s.is_baseline AS "isBaseline",
           s.track_id, s.team_id AS "teamId"
    FROM (${places}) page
    LEFT JOIN evaluations e ON e.id = page.evaluation_id
    LEFT JOIN scores sc ON sc.evaluation_id = e.id AND sc.part = $6
    LEFT JOIN submissions s ON s.id = e.submission_id AND ${IS_LISTED}
  ), listed_teams AS MATERIALIZED (
    SELECT t.id, coalesce(t.alias, t.name) AS name,
           (SELECT count(*)::int FROM submissions s JOIN evaluations e ON e.submission_id = s.id
            WHERE s.team_id = t.id AND s.track_id = own.track_id AND NOT s.is_baseline
              AND e.test_set_id = own.test_set_id AND e.status = 'scored') AS scored
    FROM (SELECT DISTINCT "teamId", track_id, test_set_id FROM listed) own
    JOIN teams t ON t.id = own."teamId"
  )
  SELECT listed.*, t.name AS "teamName", t.scored AS "teamSubmissions"
  FROM listed LEFT JOIN listed_teams t ON t.id = listed."teamId"
  ORDER BY listed.place`;

export async function standingsPage(
  db: DataSource,
  { boardId, scope, sort, part }: Ordering,
  { limit, offset, ...filter }: PageQuery & BoardFilter,
): Promise<{ total: number; rows: StandingsRow[] }> {
  const parameters = [boardId, scope, sort, offset + 1, offset + limit, part];
  const [places, patterns] =
    filter.search || filter.only
      ? [filtered(filterCondition(filter, '$7')), [searchPattern(filter)]]
      : [SLICE, []];
  const rows = await db.query<(StandingsRow & { total: number })[]>(pageOf(places), [
    ...parameters,
    ...patterns,
  ]);
  return { total: rows.at(0)?.total ?? 0, rows: rows.filter((row) => row.submissionId !== null) };
}
