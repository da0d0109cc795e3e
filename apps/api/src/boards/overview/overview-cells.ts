import { IS_LISTED, TEAM_NAME, type Submission } from '@holdout/backend';
import type { Part } from '@holdout/rules';
import type { DataSource } from 'typeorm';
import type { Point } from '../../benchmarks/results/release.js';
import type { PageQuery } from '../../platform/http/schemas.js';

export interface StoredCell extends Pick<
  Submission,
  'id' | 'name' | 'anonymousUntil' | 'isBaseline' | 'teamId'
> {
  /** The place of the cell's row in the whole overview. */
  line: number;
  boardId: string;
  rank: number;
  bestRank: number | null;
  worstRank: number | null;
  teamName: string;
  score: Point;
}

/**
 * One statement for any number of boards. Past the end, one row of nulls.
 *
 * `owner` says which entries share a row, and goes only by what the boards show: a team's named
 * entries, or baselines of one name. An anonymous entry is alone, and its team is never looked at.
 * If an owner stands twice on one board, the second entry takes another row: its `turn`.
 * Scores are large, so they are read only for the page.
 */
const CELLS = `
  WITH owned AS (
    SELECT st.board_id AS "boardId", entry.*, s.id, s.name, s.received_at, s.team_id AS "teamId",
           s.anonymous_until AS "anonymousUntil", s.is_baseline AS "isBaseline",
           ${TEAM_NAME} AS "teamName",
           (CASE WHEN s.is_baseline THEN 'baseline ' || s.name
                 WHEN s.anonymous_until > $3 THEN 'entry ' || s.id
                 ELSE 'team ' || s.team_id || ${TEAM_NAME} END) COLLATE "C" AS owner
    FROM standings st
    CROSS JOIN unnest(st.evaluation_ids, st.ranks, st.best_ranks, st.worst_ranks)
      WITH ORDINALITY AS entry (evaluation_id, rank, "bestRank", "worstRank", place)
    JOIN evaluations e ON e.id = entry.evaluation_id
    JOIN submissions s ON s.id = e.submission_id AND ${IS_LISTED}
    JOIN teams t ON t.id = s.team_id
    WHERE st.board_id = ANY($1) AND st.scope = 'best' AND st.sort = 'median'
  ), cells AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY owner, "boardId" ORDER BY place) AS turn FROM owned
  ), lines AS MATERIALIZED (
    SELECT owner, turn,
           row_number() OVER (ORDER BY min(place) FILTER (WHERE "boardId" = $4), count(*) DESC,
                                       avg(rank), min(received_at), min(place), owner, turn)::int AS line
    FROM cells GROUP BY owner, turn
  ), page AS MATERIALIZED (
    SELECT * FROM lines JOIN cells USING (owner, turn)
    WHERE line > $5::int AND line <= $5::int + $6::int
  )
  SELECT counted.total, page.line, page."boardId", page.rank, page."bestRank", page."worstRank",
         page.id, page.name, page."teamId", page."teamName", page."anonymousUntil",
         page."isBaseline", sc.result -> 'score' AS score
  FROM (SELECT count(*)::int AS total FROM lines) counted
  LEFT JOIN page ON counted.total <= $7
  LEFT JOIN scores sc ON sc.evaluation_id = page.evaluation_id AND sc.part = $2
  ORDER BY page.line, array_position($1, page."boardId")`;

interface Wanted extends PageQuery {
  boardIds: string[];
  part: Part;
  /** The board whose order the rows follow. */
  sortedBy: string | undefined;
  /** If there are more rows, only their number is read. */
  mostRows: number;
}

/** The cells of one page, row by row, and the number of all rows. */
export async function overviewCells(
  db: DataSource,
  { boardIds, part, sortedBy, offset, limit, mostRows }: Wanted,
): Promise<{ total: number; cells: StoredCell[] }> {
  const parameters = [boardIds, part, new Date(), sortedBy, offset, limit, mostRows];
  const rows = await db.query<(StoredCell & { total: number })[]>(CELLS, parameters);
  return { total: rows[0].total, cells: rows.filter(({ id }) => id !== null) };
}
