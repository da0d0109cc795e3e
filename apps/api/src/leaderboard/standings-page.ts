import type { Evaluation, Scope } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { PageQuery } from '../http/schemas.js';

export interface StandingsRow extends Pick<Evaluation, 'result' | 'warnings'> {
  rank: number;
  submissionId: string;
  name: string;
  teamId: string;
  teamName: string;
  receivedAt: Date;
}

/** One statement, so that total and rows come from the same ranking. Past the end, one row of nulls. */
const PAGE = `
  SELECT cardinality(st.ranks) AS total, page.rank, e.result, e.warnings,
         s.id AS "submissionId", s.name, s.received_at AS "receivedAt",
         t.id AS "teamId", t.name AS "teamName"
  FROM standings st
  LEFT JOIN LATERAL unnest(st.evaluation_ids[$3:$4], st.ranks[$3:$4])
    WITH ORDINALITY AS page (evaluation_id, rank, place) ON true
  LEFT JOIN evaluations e ON e.id = page.evaluation_id
  LEFT JOIN submissions s ON s.id = e.submission_id
  LEFT JOIN teams t ON t.id = s.team_id
  WHERE st.board_id = $1 AND st.scope = $2
  ORDER BY page.place`;

export async function standingsPage(
  db: DataSource,
  boardId: string,
  scope: Scope,
  { limit, offset }: PageQuery,
): Promise<{ total: number; rows: StandingsRow[] }> {
  const parameters = [boardId, scope, offset + 1, offset + limit];
  const rows = await db.query<(StandingsRow & { total: number })[]>(PAGE, parameters);
  return { total: rows.at(0)?.total ?? 0, rows: rows.filter((row) => row.submissionId !== null) };
}
