import { TEAM_NAME, type Budget, type Submission } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { OpenBoard } from '../leaderboard/leaderboard.service.js';
import type { Point } from '../../benchmarks/results/release.js';

const MOST_POINTS = 500;

export interface ChartRow extends Pick<
  Submission,
  'id' | 'name' | 'declared' | 'receivedAt' | 'anonymousUntil' | 'isBaseline' | 'teamId'
> {
  teamName: string;
  score: Point;
}

interface CostRow extends ChartRow {
  cost: number;
  onFrontier: boolean;
  total: number;
}

/** Every entry of the board. Its ranks go by the scores as shown, so they tell no more than those. */
const RANKED = `
  FROM standings st
  CROSS JOIN unnest(st.evaluation_ids, st.ranks) WITH ORDINALITY AS entry (evaluation_id, rank, place)
  JOIN evaluations e ON e.id = entry.evaluation_id
  JOIN submissions s ON s.id = e.submission_id
  WHERE st.board_id = $1 AND st.scope = 'all' AND st.sort = 'median'`;

/** Scores are large, so they are read only for the entries that were `chosen`. */
const DESCRIBED = `
  SELECT chosen.*, s.name, s.declared, s.received_at AS "receivedAt", s.team_id AS "teamId",
         s.anonymous_until AS "anonymousUntil", s.is_baseline AS "isBaseline",
         ${TEAM_NAME} AS "teamName", sc.result -> 'score' AS score
  FROM chosen
  JOIN submissions s ON s.id = chosen.id
  JOIN teams t ON t.id = s.team_id
  JOIN scores sc ON sc.evaluation_id = chosen.evaluation_id AND sc.part = $2`;

const RECORDS = `
  WITH ranked AS (
    SELECT s.id, entry.evaluation_id, entry.rank,
           min(entry.rank) OVER (ORDER BY s.received_at, s.id
                                 ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS to_beat
    ${RANKED}
  ), chosen AS MATERIALIZED (SELECT * FROM ranked WHERE to_beat IS NULL OR rank < to_beat)
  ${DESCRIBED} ORDER BY chosen.rank DESC`;

const COSTS = `
  WITH priced AS (
    SELECT s.id, entry.evaluation_id, entry.place, (s.declared ->> $3::text)::float8 AS cost,
           entry.evaluation_id IN (SELECT unnest(evaluation_ids) FROM standings
                                   WHERE board_id = $1 AND scope = $3 AND sort = 'median') AS "onFrontier"
    ${RANKED} AND s.declared ->> $3 IS NOT NULL
  ), counted AS (
    SELECT *, count(*) OVER ()::int AS total,
           row_number() OVER (ORDER BY "onFrontier" DESC, place) AS turn
    FROM priced
  ), chosen AS MATERIALIZED (SELECT * FROM counted WHERE "onFrontier" OR turn <= ${MOST_POINTS})
  ${DESCRIBED} ORDER BY chosen.place`;

export const recordRows = (db: DataSource, { board, view }: OpenBoard): Promise<ChartRow[]> =>
  db.query(RECORDS, [board.id, view.part]);

export const costRows = (
  db: DataSource,
  { board, view }: OpenBoard,
  budget: Budget,
): Promise<CostRow[]> => db.query(COSTS, [board.id, view.part, budget]);
