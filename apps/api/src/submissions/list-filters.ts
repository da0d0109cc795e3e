import { And, Raw, type FindOperator } from 'typeorm';
import type { SubmissionListQuery } from './submissions.schemas.js';

/** Filters by the status of the evaluation that `evaluationsOf` chooses by default. */
const WITH_STATUS = `
  SELECT id FROM (
    SELECT DISTINCT ON (e.submission_id) e.submission_id AS id, e.status
    FROM evaluations e
    JOIN test_set_versions v ON v.id = e.test_set_id JOIN phases p ON p.id = v.phase_id
    WHERE p.benchmark_id = :benchmarkId AND (v.has_been_live OR :isOrganiser)
    ORDER BY e.submission_id,
             (v.version = p.live_version AND e.status NOT IN ('queued', 'running')) DESC, e.created_at
  ) shown WHERE status = :status`;

const FLAGGED = `
  SELECT unnest(array_agg(s.id))
  FROM submissions s JOIN phases p ON p.id = s.phase_id JOIN evaluations e ON e.submission_id = s.id,
       unnest(e.fingerprints) AS fingerprint
  WHERE p.benchmark_id = :benchmarkId AND NOT s.dry_run
  GROUP BY e.test_set_id, fingerprint HAVING count(DISTINCT s.team_id) > 1
  UNION SELECT id FROM submissions WHERE disqualified_for IS NOT NULL`;

/** The condition on a submission's id that `status` and `flagged` ask for, if any. */
export function listFilter(
  benchmarkId: string,
  isOrganiser: boolean,
  { status, flagged }: SubmissionListQuery,
): { id?: FindOperator<string> } {
  const among = (ids: string): FindOperator<string> =>
    Raw((id) => `${id} IN (${ids})`, { benchmarkId, isOrganiser, status }) as FindOperator<string>;
  const conditions = [
    ...(status === undefined ? [] : [among(WITH_STATUS)]),
    ...(isOrganiser && flagged === 'true' ? [among(FLAGGED)] : []),
  ];
  return conditions.length > 0 ? { id: And(...conditions) } : {};
}
