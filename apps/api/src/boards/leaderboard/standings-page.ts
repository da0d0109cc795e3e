import {
  IS_ANONYMOUS,
  IS_LISTED,
  TEAM_NAME,
  type Ranking,
  type Scores,
  type SliceScore,
  type Standings,
  type Submission,
} from '@holdout/backend';
import type { Part } from '@holdout/rules';
import type { DataSource } from 'typeorm';
import { COUNTS_AS_REVEAL, type PastReveal } from '../../benchmarks/reveals/past-reveals.js';
import type { PageQuery } from '../../platform/http/schemas.js';
import { filterCondition, type BoardFilter } from './board-filter.js';

export interface StandingsRow
  extends
    Pick<Scores, 'result'>,
    Pick<
      Submission,
      'name' | 'declared' | 'answers' | 'receivedAt' | 'anonymousUntil' | 'isBaseline'
    > {
  rank: number;
  bestRank: number | null;
  worstRank: number | null;
  submissionId: string;
  teamId: string;
  teamName: string;
  teamSubmissions: number;
  teamReveals: number;
  sliceScore: SliceScore['score'];
}

/** Stored standings, or a ranking made on demand, as by a slice that the reader may see. An empty one has none. */
export type Order =
  | Pick<Standings, 'boardId' | 'scope' | 'sort'>
  | { sliceId: string | null; ranking: Ranking | undefined };

// Each gives the row `st` of an order's arrays from the parameters $1 to $3.
const STORED = `(SELECT *, NULL AS slice_id FROM standings
                 WHERE board_id = $1 AND scope = $2 AND sort = $3) st`;
const GIVEN = `(SELECT $1::uuid[] AS evaluation_ids, $2::text AS slice_id, given.*
                FROM json_to_record($3) AS given (ranks int[], best_ranks int[], worst_ranks int[])) st`;

function sourceOf(order: Order): [source: string, parameters: unknown[]] {
  if ('boardId' in order) return [STORED, [order.boardId, order.scope, order.sort]];
  const { evaluationIds = [], ranks = [], bestRanks = [], worstRanks = [] } = order.ranking ?? {};
  const arrays = JSON.stringify({ ranks, best_ranks: bestRanks, worst_ranks: worstRanks });
  return [GIVEN, [evaluationIds, order.sliceId, arrays]];
}

const unfiltered = (source: string): string => `
  SELECT cardinality(st.ranks) AS total, st.slice_id, page.*
  FROM ${source}
  LEFT JOIN LATERAL
    unnest(st.evaluation_ids[$4:$5], st.ranks[$4:$5], st.best_ranks[$4:$5], st.worst_ranks[$4:$5])
    WITH ORDINALITY AS page (evaluation_id, rank, best, worst, place) ON true`;

const filtered = (source: string, condition: string): string => `
  WITH matches AS MATERIALIZED (
    SELECT st.slice_id, entry.*
    FROM ${source}
    CROSS JOIN unnest(st.evaluation_ids, st.ranks, st.best_ranks, st.worst_ranks)
      WITH ORDINALITY AS entry (evaluation_id, rank, best, worst, place)
    JOIN evaluations e ON e.id = entry.evaluation_id
    JOIN submissions s ON s.id = e.submission_id
    JOIN teams t ON t.id = s.team_id
    WHERE ${IS_LISTED} AND ${condition})
  SELECT counted.total, page.*
  FROM (SELECT count(*)::int AS total FROM matches) counted
  LEFT JOIN (SELECT * FROM matches ORDER BY place OFFSET $4::int - 1 LIMIT $5::int - $4::int + 1) page
    ON true`;

/**
 * For each place of `listed`, how many reveals up to the one in $7 were new for its team. As with
 * quota, an entry counts for its team and for whichever team its members are in now, in any track.
 */
const TEAM_REVEALS = `
  SELECT own.place, count(DISTINCT had.revealed_in)::int AS reveals
  FROM (SELECT place, unnest("teamId" || coalesce(recorded_member_ids,
          ARRAY(SELECT user_id FROM team_members WHERE team_id = "teamId"))) AS team_or_member
        FROM listed) own
  JOIN (SELECT s.revealed_in, unnest(s.team_id || s.member_ids) AS team_or_member
        FROM phases p JOIN submissions s ON s.phase_id = p.id
        WHERE p.id = (SELECT phase_id FROM listed WHERE phase_id IS NOT NULL LIMIT 1) AND p.reveals > 0
          AND s.revealed_in <= coalesce($7::int, p.reveals) AND ${COUNTS_AS_REVEAL}
          AND NOT ${IS_ANONYMOUS}) had
    USING (team_or_member)
  GROUP BY own.place`;

/**
 * One statement, so that total and rows come from the same ranking. Past the end, one row of nulls.
 * An entry that has left the board is not shown, even while the standings still hold it.
 * A team's counts leave out its anonymous entries, or their rise would tell whose they are.
 */
const pageOf = (places: string): string => `
  WITH listed AS (
    SELECT page.total, page.place, page.rank,
           page.best AS "bestRank", page.worst AS "worstRank", sc.result, e.test_set_id,
           (SELECT score FROM slice_scores
            WHERE evaluation_id = e.id AND part = $6 AND slice_id = page.slice_id) AS "sliceScore",
           s.id AS "submissionId", s.name, s.declared, s.answers, s.received_at AS "receivedAt",
           s.anonymous_until AS "anonymousUntil", s.is_baseline AS "isBaseline",
           s.track_id, s.team_id AS "teamId", s.recorded_team_name, s.phase_id, s.recorded_member_ids
    FROM (${places}) page
    LEFT JOIN evaluations e ON e.id = page.evaluation_id
    LEFT JOIN scores sc ON sc.evaluation_id = e.id AND sc.part = $6
    LEFT JOIN submissions s ON s.id = e.submission_id AND ${IS_LISTED}
  ), listed_teams AS MATERIALIZED (
    SELECT t.id, t.alias, t.name,
           (SELECT count(*)::int FROM submissions s JOIN evaluations e ON e.submission_id = s.id
            JOIN phases p ON p.id = s.phase_id
            WHERE s.team_id = t.id AND s.track_id = own.track_id AND NOT s.is_baseline
              AND NOT ${IS_ANONYMOUS} AND s.received_at <= coalesce(p.settled_at, 'infinity')
              AND s.received_at <= coalesce($8::timestamptz, 'infinity')
              AND e.test_set_id = own.test_set_id AND e.status = 'scored') AS scored
    FROM (SELECT DISTINCT "teamId", track_id, test_set_id FROM listed) own
    JOIN teams t ON t.id = own."teamId"
  ), team_reveals AS MATERIALIZED (${TEAM_REVEALS})
  SELECT s.*, ${TEAM_NAME} AS "teamName", t.scored AS "teamSubmissions",
         coalesce(r.reveals, 0) AS "teamReveals"
  FROM listed s LEFT JOIN listed_teams t ON t.id = s."teamId"
  LEFT JOIN team_reveals r ON r.place = s.place
  ORDER BY s.place`;

export async function standingsPage(
  db: DataSource,
  order: Order,
  part: Part,
  { limit, offset, ...filter }: PageQuery & BoardFilter,
  asOf: PastReveal | null,
): Promise<{ total: number; rows: StandingsRow[] }> {
  const [source, ofSource] = sourceOf(order);
  const parameters = [...ofSource, offset + 1, offset + limit, part, asOf?.number, asOf?.at];
  const condition = filterCondition(filter, (value) => `$${parameters.push(value)}`);
  const places = condition ? filtered(source, condition) : unfiltered(source);
  const rows = await db.query<(StandingsRow & { total: number })[]>(pageOf(places), parameters);
  return { total: rows.at(0)?.total ?? 0, rows: rows.filter((row) => row.submissionId !== null) };
}
