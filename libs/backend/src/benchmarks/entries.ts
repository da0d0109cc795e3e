import type { TrackDefinition } from '@holdout/benchmark';
import type { EntityManager } from 'typeorm';
import { Benchmark, Import, TestSetVersion, type Phase } from '../entities/index.js';

/** The SQL condition for a submission `s` that may stand on a board: `isListed` of the rules. */
export const IS_LISTED = 's.is_public AND s.withdrawn_at IS NULL AND s.disqualified_for IS NULL';

export const BENCHMARK_LOCKS = {
  shared: 'pessimistic_read',
  exclusive: 'for_no_key_update',
} as const;

/**
 * Whatever changes a benchmark's rules, teams, entries or versions holds its row exclusively, and whatever
 * adds or scores a submission holds it shared, so that it sees one state of them.
 */
export function lockBenchmark(
  manager: EntityManager,
  id: string,
  lock: keyof typeof BENCHMARK_LOCKS,
): Promise<Benchmark | null> {
  return manager.findOne(Benchmark, { where: { id }, lock: { mode: BENCHMARK_LOCKS[lock] } });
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

export const lastPush = (manager: EntityManager, slug: string): Promise<Import | null> =>
  manager.findOne(Import, { where: { slug, status: 'imported' }, order: { finishedAt: 'DESC' } });
