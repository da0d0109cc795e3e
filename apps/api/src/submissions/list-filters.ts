import { TestSetVersion, type Spread } from '@holdout/backend';
import { nearlyPerfect } from '@holdout/benchmark';
import type { Part } from '@holdout/rules';
import { And, Raw, type EntityManager, type FindOperator } from 'typeorm';
import { viewFor } from '../benchmarks/results/release.js';
import type { SubmissionListQuery } from './submissions.schemas.js';

/** For each submission, the evaluation that `evaluationsOf` chooses by default. It takes SQL. */
const shownEvaluations = (benchmarkId: string, isOrganiser: string): string => `
  SELECT DISTINCT ON (e.submission_id) e.id, e.submission_id, e.test_set_id, e.status
  FROM evaluations e
  JOIN test_set_versions v ON v.id = e.test_set_id JOIN phases p ON p.id = v.phase_id
  WHERE p.benchmark_id = ${benchmarkId} AND (v.has_been_live OR ${isOrganiser})
  ORDER BY e.submission_id,
           (v.version = p.live_version AND e.status NOT IN ('queued', 'running')) DESC, e.created_at`;

const WITH_STATUS = `
  SELECT submission_id FROM (${shownEvaluations(':benchmarkId', ':isOrganiser')}) shown
  WHERE status = :status`;

const FLAGGED = `
  SELECT unnest(array_agg(s.id))
  FROM submissions s JOIN phases p ON p.id = s.phase_id JOIN evaluations e ON e.submission_id = s.id,
       unnest(e.fingerprints) AS fingerprint
  WHERE p.benchmark_id = :benchmarkId AND NOT s.dry_run
  GROUP BY e.test_set_id, fingerprint HAVING count(DISTINCT s.team_id) > 1
  UNION SELECT id FROM submissions WHERE disqualified_for IS NOT NULL
  UNION SELECT unnest(CAST(:perfectIds AS uuid[]))`;

const SHOWN_SCORES = `
  SELECT s.id, s.revealed_in IS NOT NULL AS "isRevealed", shown.test_set_id AS "testSetId",
         sc.part, sc.spreads
  FROM (${shownEvaluations('$1', 'true')}) shown
  JOIN submissions s ON s.id = shown.submission_id JOIN scores sc ON sc.evaluation_id = shown.id`;

interface ShownScores {
  id: string;
  isRevealed: boolean;
  testSetId: string;
  part: Part;
  spreads: Spread[];
}

/** `query.sealed` must have passed `authoriseSealedRead`. */
async function nearlyPerfectIds(
  manager: EntityManager,
  benchmarkId: string,
  query: SubmissionListQuery,
): Promise<string[]> {
  const rows = await manager.query<ShownScores[]>(SHOWN_SCORES, [benchmarkId]);
  const versions = await manager.find(TestSetVersion, {
    where: { phase: { benchmarkId } },
    relations: { phase: true },
  });
  return rows.flatMap(({ id, isRevealed, testSetId, part, spreads }) => {
    const version = versions.find((one) => one.id === testSetId);
    if (!version) return [];
    const view = viewFor(version.phase, version, isRevealed, query, true);
    return view.part === part && nearlyPerfect(view, version.tasks, spreads).length > 0 ? id : [];
  });
}

/** The condition on a submission's id that `status` and `flagged` ask for, if any. */
export async function listFilter(
  manager: EntityManager,
  benchmarkId: string,
  isOrganiser: boolean,
  query: SubmissionListQuery,
): Promise<{ id?: FindOperator<string> }> {
  const { status } = query;
  const isFlagged = isOrganiser && query.flagged === 'true';
  const perfectIds = isFlagged ? await nearlyPerfectIds(manager, benchmarkId, query) : [];
  const parameters = { benchmarkId, isOrganiser, status, perfectIds };
  const among = (ids: string): FindOperator<string> =>
    Raw((id) => `${id} IN (${ids})`, parameters) as FindOperator<string>;
  const conditions = [
    ...(status === undefined ? [] : [among(WITH_STATUS)]),
    ...(isFlagged ? [among(FLAGGED)] : []),
  ];
  return conditions.length > 0 ? { id: And(...conditions) } : {};
}
