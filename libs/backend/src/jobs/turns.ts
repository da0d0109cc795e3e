import type { EntityManager } from 'typeorm';

// Evaluations are taken in rounds, in which each team and each rescoring has one turn. A new one
// joins the round after the present one, or after the last that its team is in. One that has been
// started before has turn 0, and so goes first.

/** The ORDER BY of the table `evaluations`. Workers claim in this order, and the API shows it. */
export const QUEUE_ORDER = 'turn, created_at, id';

/** SQL for the round after which the next evaluation comes, of those `w` that match `own`. */
const lastTurn = (own: string): string => `GREATEST(0,
  (SELECT min(turn) FROM evaluations WHERE status = 'queued' AND turn > 0),
  (SELECT max(w.turn) FROM evaluations w WHERE w.status = 'queued' AND ${own}))`;

/** The same for the rescoring on a version, whose id is given as SQL. */
export const lastTurnOfRescoring = (testSetId: string): string =>
  lastTurn(`w.is_background AND w.test_set_id = ${testSetId}`);

const NEXT_OF_TEAM = `SELECT 1 + ${lastTurn(
  'NOT w.is_background AND w.submission_id IN (SELECT id FROM submissions WHERE team_id = $1)',
)} AS turn`;

/** Hold the team's row lock. */
export async function nextTurn(manager: EntityManager, teamId: string): Promise<number> {
  const [{ turn }] = await manager.query<{ turn: number }[]>(NEXT_OF_TEAM, [teamId]);
  return turn;
}
