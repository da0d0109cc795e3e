import { suiteDirection, type TrackDefinition } from '@holdout/benchmark';
import type { EntityManager } from 'typeorm';
import { Benchmark, TestSetVersion, type Phase, type Submission } from './entities/index.js';
import { partsOf, shown } from './policy.js';

/** The SQL condition for a submission `s` that may stand on a board. */
export const IS_LISTED = 's.is_public AND s.withdrawn_at IS NULL AND s.disqualified_for IS NULL';

export const isListed = ({ isPublic, withdrawnAt, disqualifiedFor }: Submission): boolean =>
  isPublic && withdrawnAt === null && disqualifiedFor === null;

export const BENCHMARK_LOCKS = {
  shared: 'pessimistic_read',
  exclusive: 'for_no_key_update',
} as const;

/**
 * Whatever changes a benchmark's rules, teams or versions holds its row exclusively, and whatever
 * adds or scores a submission holds it shared, so that it sees one state of them.
 */
export async function lockBenchmark(
  manager: EntityManager,
  id: string,
  lock: keyof typeof BENCHMARK_LOCKS,
): Promise<void> {
  await manager.findOne(Benchmark, {
    select: { id: true },
    where: { id },
    lock: { mode: BENCHMARK_LOCKS[lock] },
  });
}

export const liveTestSet = (manager: EntityManager, phase: Phase): Promise<TestSetVersion> =>
  manager.findOneByOrFail(TestSetVersion, { phaseId: phase.id, version: phase.liveVersion });

export const trackIn = ({ tracks }: TestSetVersion, name: string): TrackDefinition | undefined =>
  tracks.find((track) => track.name === name);

/** Locked in one order, so that two callers cannot deadlock. */
const MARK_STALE = `
  UPDATE boards SET revision = revision + 1 WHERE id IN (
    SELECT b.id FROM boards b
    JOIN tracks t ON t.id = b.track_id JOIN test_set_versions v ON v.id = b.test_set_id
    WHERE t.benchmark_id = coalesce($1, t.benchmark_id) AND v.phase_id = coalesce($2, v.phase_id)
      AND t.id = coalesce($3, t.id) AND v.id = coalesce($4, v.id)
    ORDER BY b.id FOR NO KEY UPDATE OF b)`;

/** Has these boards ranked again. Call it in the transaction of the change. */
export async function markStale(
  manager: EntityManager,
  boards: Partial<Record<'benchmarkId' | 'phaseId' | 'trackId' | 'testSetId', string>>,
): Promise<void> {
  await manager.query(MARK_STALE, [
    boards.benchmarkId,
    boards.phaseId,
    boards.trackId,
    boards.testSetId,
  ]);
}

/** An entry that was revealed without being final cannot become so, unless the final was disqualified. */
const CANDIDATES = `
  SELECT s.id, s.team_id AS "teamId", t.name AS track, s.chosen_at AS "chosenAt", sc.median
  FROM submissions s
  JOIN tracks t ON t.id = s.track_id
  JOIN evaluations e ON e.submission_id = s.id AND e.test_set_id = $1
  JOIN scores sc ON sc.evaluation_id = e.id AND sc.part = $2
  WHERE ${IS_LISTED} AND NOT s.is_baseline AND s.received_at <= $3
    AND (s.revealed_in IS NULL OR s.revealed_as_final OR EXISTS (
      SELECT FROM submissions f
      WHERE (f.team_id, f.phase_id, f.track_id) = (s.team_id, s.phase_id, s.track_id)
        AND f.revealed_as_final AND f.disqualified_for IS NOT NULL))
  ORDER BY s.received_at, s.id`;

interface Candidate extends Pick<Submission, 'id' | 'teamId' | 'chosenAt'> {
  track: string;
  median: number;
}

/**
 * The ids of the entries that count, one for each team and track: its choice, or else its last or
 * best. "Best" goes by the open scores where there are any, so it tells nothing that is sealed.
 */
export async function finalEntries(
  manager: EntityManager,
  phase: Phase,
  receivedBy = new Date(),
): Promise<string[]> {
  const testSet = await liveTestSet(manager, phase);
  const [part] = partsOf(phase.feedback);
  const score = ({ median }: Candidate): number => shown(phase.feedback, part, median);
  const replaces = (later: Candidate, earlier: Candidate): boolean => {
    if (later.chosenAt || earlier.chosenAt)
      return Number(later.chosenAt) > Number(earlier.chosenAt);
    if (phase.final === 'last') return true;
    const direction = suiteDirection(
      testSet.tasks,
      trackIn(testSet, later.track) as TrackDefinition,
    );
    return direction === 'higher' ? score(later) > score(earlier) : score(later) < score(earlier);
  };
  const finals = new Map<string, Candidate>();
  for (const candidate of await manager.query<Candidate[]>(CANDIDATES, [
    testSet.id,
    part,
    receivedBy,
  ])) {
    const key = `${candidate.teamId} ${candidate.track}`;
    const earlier = finals.get(key);
    if (!earlier || replaces(candidate, earlier)) finals.set(key, candidate);
  }
  return [...finals.values()].map(({ id }) => id);
}
