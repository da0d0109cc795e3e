import {
  Evaluation,
  inPublic,
  isFinal,
  loadState,
  publicAnswers,
  QUEUE_ORDER,
  scopeOfTeams,
  Scores,
  sliceScoresOf,
  TestSetVersion,
  type Submission,
} from '@holdout/backend';
import { nearlyPerfect } from '@holdout/benchmark';
import {
  isAnonymous,
  isLate,
  isListed,
  LATE,
  seals,
  shownFinals,
  WITHHELD,
  type View,
} from '@holdout/rules';
import { In, type EntityManager } from 'typeorm';
import { notFound } from '../platform/http/api-error.js';
import { trainedAfterInputs } from '../benchmarks/phases/inputs-published.js';
import { precisionFor, releaseScores, viewFor } from '../benchmarks/results/release.js';
import type { ScoreQuery } from '../benchmarks/results/results.schemas.js';
import type { SubmissionListQuery, SubmissionView } from './submissions.schemas.js';

/** How a caller is related to a submission. A `sender` made it and has since left its team. */
export type Relationship = 'organiser' | 'member' | 'sender' | 'stranger';

export const RELATIONS = { team: true, track: true, phase: { benchmark: true } } as const;

const SAME_PREDICTIONS = `
  SELECT DISTINCT mine.id, theirs.id AS other
  FROM submissions mine
  JOIN evaluations a ON a.submission_id = mine.id
  JOIN evaluations b ON b.fingerprints && a.fingerprints AND b.test_set_id = a.test_set_id
  JOIN submissions theirs ON theirs.id = b.submission_id
  WHERE mine.id = ANY ($1) AND theirs.team_id <> mine.team_id AND NOT theirs.dry_run
  ORDER BY other`;

/** Positions count across all benchmarks, since they share the workers. */
const QUEUE_POSITIONS = `
  SELECT * FROM (
    SELECT id, row_number() OVER (ORDER BY not_before > now(), ${QUEUE_ORDER})::int AS position
    FROM evaluations WHERE status = 'queued'
  ) queue WHERE id = ANY ($1)`;

/** The positions of the queued evaluations, keyed by their ids. */
async function queuePositions(
  manager: EntityManager,
  evaluations: Evaluation[],
): Promise<Map<string, number>> {
  const ids = evaluations.filter(({ status }) => status === 'queued').map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const rows = await manager.query<{ id: string; position: number }[]>(QUEUE_POSITIONS, [ids]);
  const found = new Map(rows.map(({ id, position }) => [id, position]));
  // An evaluation that a worker has just claimed was first in the queue.
  return new Map(ids.map((id) => [id, found.get(id) ?? 1]));
}

/** For each submission, its evaluation on that version; by default on the live one, or else its first. */
export async function evaluationsOf(
  manager: EntityManager,
  submissions: Submission[],
  relationship: Relationship,
  version?: number,
): Promise<Evaluation[]> {
  const found = await manager.find(Evaluation, {
    where: { submissionId: In(submissions.map(({ id }) => id)) },
    order: { createdAt: 'ASC' },
  });
  // A join would repeat a version, with all its tasks and their classes, for each evaluation.
  const testSets = await manager.findBy(TestSetVersion, {
    id: In([...new Set(found.map(({ testSetId }) => testSetId))]),
  });
  const all = found.flatMap((evaluation) => {
    const testSet = testSets.find(({ id }) => id === evaluation.testSetId);
    return testSet ? Object.assign(evaluation, { testSet }) : [];
  });
  return submissions.map(({ id, phase }) => {
    const own = all.filter(
      ({ submissionId, testSet }) =>
        submissionId === id && (testSet.hasBeenLive || relationship === 'organiser'),
    );
    const asked = own.find(({ testSet }) => testSet.version === (version ?? phase.liveVersion));
    if (version === undefined) return asked && isFinal(asked.status) ? asked : own[0];
    if (!asked) throw notFound('result of this submission on version', String(version));
    return asked;
  });
}

/** The ids of those that a reveal would take, as far as their teams may know. */
async function countedAmong(
  manager: EntityManager,
  submissions: Submission[],
): Promise<Set<string>> {
  const sealed = submissions.filter(({ phase }) => seals(phase));
  if (sealed.length === 0) return new Set();
  const scope = scopeOfTeams(sealed.map(({ teamId }) => teamId));
  const state = await loadState(manager, sealed[0].phase.benchmark, scope);
  return new Set(shownFinals(state).map(({ id }) => id));
}

/** Reads of each evaluation only the part that its view shows. */
async function shownScores(
  manager: EntityManager,
  evaluations: Evaluation[],
  views: View[],
  wanted: Record<'breakdowns' | 'spreads', boolean>,
): Promise<Map<string, Scores>> {
  const where = evaluations.flatMap(({ id }, at) =>
    views[at].isSealed ? [] : { evaluationId: id, part: views[at].part },
  );
  if (where.length === 0) return new Map();
  const isDetailed = views.some((view) => view.isDetailed);
  const select = {
    ...{ evaluationId: true, part: true, result: true, findings: isDetailed },
    breakdowns: isDetailed && wanted.breakdowns,
    spreads: wanted.spreads,
  };
  const rows = await manager.find(Scores, { select, where });
  return new Map(rows.map((row) => [row.evaluationId, row]));
}

/** The submissions are of one benchmark, and come with their `RELATIONS`. */
export async function presentSubmissions(
  manager: EntityManager,
  submissions: Submission[],
  relationship: Relationship,
  query: ScoreQuery & Pick<SubmissionListQuery, 'breakdowns'> = {},
): Promise<SubmissionView[]> {
  const evaluations = await evaluationsOf(manager, submissions, relationship, query.version);
  const isOrganiser = relationship === 'organiser';
  const views = submissions.map(({ phase, revealedIn }, at) =>
    viewFor(phase, evaluations[at].testSet, revealedIn !== null, query, isOrganiser),
  );
  const scores = await shownScores(manager, evaluations, views, {
    breakdowns: query.breakdowns !== 'false',
    spreads: isOrganiser,
  });
  const detailed = evaluations.filter((_, at) => views[at].isDetailed);
  const slices = await sliceScoresOf(manager, detailed);
  const positions = await queuePositions(manager, evaluations);
  const ids = submissions.map(({ id }) => id);
  const copies =
    isOrganiser && (await manager.query<{ id: string; other: string }[]>(SAME_PREDICTIONS, [ids]));
  const isInsider = isOrganiser || relationship === 'member';
  const isStranger = relationship === 'stranger';
  const counted = await countedAmong(manager, isInsider ? submissions : []);

  return submissions.map((submission, at) => {
    const { id, name, description, team, phase, track, declared, answers } = submission;
    const { fields } = phase.benchmark;
    const {
      id: evaluationId,
      status,
      problems,
      warnings,
      files,
      ignored,
      testSet,
      programLogBlob,
    } = evaluations[at];
    const [view, own] = [views[at], scores.get(evaluationId)];
    const { result, findings } = releaseScores(
      view,
      { version: testSet.version, precision: precisionFor(view, testSet, track.name) },
      own,
      slices(evaluationId, view.part),
    );
    const [anonymous, late] = [isAnonymous(submission, new Date()), isLate(phase, submission)];
    const shown = inPublic(submission);
    const isWithheld = view.isSealed && testSet.withheld.includes(view.part);
    const notices = [...(late ? [LATE] : []), ...(isWithheld ? [WITHHELD] : [])];
    return {
      id,
      name,
      status,
      queuePosition: positions.get(evaluationId),
      benchmark: phase.benchmark.slug,
      phase: phase.name,
      track: track.name,
      ...(isInsider
        ? {
            team: { id: team.id, name: team.name },
            declared,
            fields: fields.length + Object.keys(answers).length > 0 ? answers : undefined,
            final: submission.chosenAt !== null && isListed(submission) && status === 'scored',
            counts: seals(phase) ? counted.has(id) : undefined,
          }
        : { ...shown, fields: publicAnswers(fields, submission) }),
      ...(relationship === 'sender' && { formerTeam: true }),
      shownAs: shown.team.name,
      description,
      private: !submission.isPublic,
      anonymous,
      late,
      trainedAfterInputs: trainedAfterInputs(submission),
      baseline: submission.isBaseline,
      withdrawn: submission.withdrawnAt !== null,
      disqualified: submission.disqualifiedFor,
      ...(copies && { sameAs: copies.filter((copy) => copy.id === id).map(({ other }) => other) }),
      ...(isOrganiser && {
        nearlyPerfect: nearlyPerfect(view, testSet.tasks, own?.spreads ?? []),
        hasProgramLog: programLogBlob !== null,
      }),
      receivedAt: submission.receivedAt.toISOString(),
      // These quote paths and cells, which can give an anonymous team away.
      problems: isStranger ? [] : problems,
      warnings: isStranger && anonymous ? notices : [...notices, ...warnings, ...findings],
      ...(!isStranger && { files, ignored }),
      result,
    };
  });
}
