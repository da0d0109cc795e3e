import { guardsLabels, type EntryState, type PhaseState } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../platform/http/api-error.js';

const MOST_A_DAY = 20;

/** Only a program's refusal leaves both a rejection and a log. One upload to many tracks counts once. */
const OLDEST_THAT_COUNTS = `
  SELECT DISTINCT s.received_at + interval '24 hours' AS "resetsAt"
  FROM submissions s JOIN evaluations e ON e.submission_id = s.id
  WHERE (s.team_id = $1 OR s.user_id = $2) AND s.phase_id = $3
    AND s.received_at > $4::timestamptz - interval '24 hours'
    AND e.status = 'rejected' AND e.program_log_blob IS NOT NULL AND NOT e.is_background
  ORDER BY 1 DESC OFFSET ${MOST_A_DAY - 1} LIMIT 1`;

/**
 * A program's refusal costs no quota, yet may depend on hidden labels. Without a limit, a team could
 * read them from a careless program, one refusal at a time.
 */
export async function limitScorerRefusals(
  manager: EntityManager,
  phase: PhaseState,
  { teamId, userId, receivedAt, dryRun, isBaseline }: EntryState,
): Promise<void> {
  if (!guardsLabels(phase) || dryRun || isBaseline) return;
  const values = [teamId, userId, phase.id, receivedAt];
  const oldest = (await manager.query<{ resetsAt: Date }[]>(OLDEST_THAT_COUNTS, values)).at(0);
  if (!oldest) return;
  const resetsAt = oldest.resetsAt.toISOString();
  const detail =
    `The scorer has refused ${MOST_A_DAY} of your team's uploads in 24 hours. Ask the organisers ` +
    `why, and try again after ${resetsAt}.`;
  throw new ApiError(429, 'rate-limited', detail, { resetsAt });
}
