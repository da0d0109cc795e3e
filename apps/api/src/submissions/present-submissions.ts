import { Evaluation, isFinal, QUEUE_ORDER, Scores, type Submission } from '@holdout/backend';
import { In, type EntityManager } from 'typeorm';
import { notFound } from '../http/api-error.js';
import { isAnonymous, publicFace } from '../results/public-face.js';
import { releaseScores, viewOf } from '../results/release.js';
import type { Look } from '../results/results.schemas.js';
import type { SubmissionView } from './submissions.schemas.js';

/** How a caller stands to a submission. A `sender` made it and has since left its team. */
export type Standing = 'organiser' | 'member' | 'sender' | 'stranger';

export const RELATIONS = { team: true, track: true, phase: { benchmark: true } } as const;

const SAME_PREDICTIONS = `
  SELECT DISTINCT mine.id, theirs.id AS other
  FROM submissions mine
  JOIN evaluations a ON a.submission_id = mine.id
  JOIN evaluations b ON b.fingerprints && a.fingerprints AND b.test_set_id = a.test_set_id
  JOIN submissions theirs ON theirs.id = b.submission_id
  WHERE mine.id = ANY ($1) AND theirs.team_id <> mine.team_id AND NOT theirs.dry_run
  ORDER BY other`;

/** Across all benchmarks, since they share the workers. */
const QUEUE_POSITIONS = `
  SELECT * FROM (
    SELECT id, row_number() OVER (ORDER BY not_before > now(), ${QUEUE_ORDER})::int AS position
    FROM evaluations WHERE status = 'queued'
  ) queue WHERE id = ANY ($1)`;

/** By the evaluations' ids, for those that are queued. */
async function queuePositions(
  manager: EntityManager,
  evaluations: Evaluation[],
): Promise<Map<string, number>> {
  const ids = evaluations.filter(({ status }) => status === 'queued').map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const rows = await manager.query<{ id: string; position: number }[]>(QUEUE_POSITIONS, [ids]);
  const found = new Map(rows.map(({ id, position }) => [id, position]));
  // One that a worker took a moment ago was the next.
  return new Map(ids.map((id) => [id, found.get(id) ?? 1]));
}

/** For each submission, its evaluation on that version; by default on the live one, or else its first. */
export async function evaluationsOf(
  manager: EntityManager,
  submissions: Submission[],
  standing: Standing,
  version?: number,
): Promise<Evaluation[]> {
  const all = await manager.find(Evaluation, {
    where: { submissionId: In(submissions.map(({ id }) => id)) },
    relations: { testSet: true },
    order: { createdAt: 'ASC' },
  });
  return submissions.map(({ id, phase }) => {
    const own = all.filter(
      ({ submissionId, testSet }) =>
        submissionId === id && (testSet.hasBeenLive || standing === 'organiser'),
    );
    const asked = own.find(({ testSet }) => testSet.version === (version ?? phase.liveVersion));
    if (version === undefined) return asked && isFinal(asked.status) ? asked : own[0];
    if (!asked) throw notFound('result of this submission on version', String(version));
    return asked;
  });
}

/** The submissions come with their `RELATIONS`. */
export async function presentSubmissions(
  manager: EntityManager,
  submissions: Submission[],
  standing: Standing,
  look: Look = {},
): Promise<SubmissionView[]> {
  const evaluations = await evaluationsOf(manager, submissions, standing, look.version);
  const scores = await manager.findBy(Scores, {
    evaluationId: In(evaluations.map(({ id }) => id)),
  });
  const positions = await queuePositions(manager, evaluations);
  const ids = submissions.map(({ id }) => id);
  const copies =
    standing === 'organiser' &&
    (await manager.query<{ id: string; other: string }[]>(SAME_PREDICTIONS, [ids]));

  return submissions.map((submission, at) => {
    const { id, name, description, team, phase, track, declared } = submission;
    const {
      id: evaluationId,
      status,
      problems,
      warnings,
      files,
      ignored,
      testSet,
    } = evaluations[at];
    const view = viewOf(phase, submission.revealedIn !== null, look);
    const own = scores.find((one) => one.evaluationId === evaluationId && one.part === view.part);
    const { result, findings } = releaseScores(view, testSet.version, own);
    const isInsider = standing === 'organiser' || standing === 'member';
    const isStranger = standing === 'stranger';
    return {
      id,
      name,
      status,
      queuePosition: positions.get(evaluationId),
      benchmark: phase.benchmark.slug,
      phase: phase.name,
      track: track.name,
      ...(isInsider
        ? { team: { id: team.id, name: team.name }, declared, final: submission.chosenAt !== null }
        : publicFace(id, submission, { id: team.id, name: team.alias ?? team.name })),
      description,
      private: !submission.isPublic,
      anonymous: isAnonymous(submission),
      baseline: submission.isBaseline,
      withdrawn: submission.withdrawnAt !== null,
      disqualified: submission.disqualifiedFor,
      ...(copies && { sameAs: copies.filter((copy) => copy.id === id).map(({ other }) => other) }),
      receivedAt: submission.receivedAt.toISOString(),
      // These quote paths and cells, which can give an anonymous team away.
      problems: isStranger ? [] : problems,
      warnings: isStranger && isAnonymous(submission) ? [] : [...warnings, ...findings],
      ...(!isStranger && { files, ignored }),
      result,
    };
  });
}
