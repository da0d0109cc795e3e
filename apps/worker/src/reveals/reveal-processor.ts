import { audit, finalEntries, lockBenchmark, markStale, Phase, Reveal } from '@holdout/backend';
import type { DataSource, EntityManager } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';

const MANY_REVEALS = 10;

/** Two seconds late, so that an upload whose last byte came just in time has its row. */
const SCHEDULE = `
  INSERT INTO reveals (phase_id, entries, scheduled_for)
  SELECT p.id, p.reveal_entries, p.reveal_at FROM phases p
  WHERE p.reveal_at <= now() - interval '2 seconds' AND p.feedback <> 'full'
    AND NOT EXISTS (SELECT FROM reveals r WHERE r.phase_id = p.id AND r.scheduled_for = p.reveal_at)
  ON CONFLICT DO NOTHING`;

const STILL_SCORING = `
  SELECT FROM evaluations e
  JOIN submissions s ON s.id = e.submission_id JOIN test_set_versions v ON v.id = e.test_set_id
  WHERE e.status IN ('queued', 'running') AND s.phase_id = $1 AND s.received_at <= $2
    AND NOT s.dry_run AND (v.version = $3 OR NOT e.is_background)
  LIMIT 1`;

const RELEASE = `
  UPDATE submissions s SET revealed_in = $2, revealed_as_final = s.is_baseline OR s.id = ANY ($4)
  WHERE s.phase_id = $1 AND (s.is_baseline OR s.id = ANY ($4) OR ($5 AND s.received_at <= $3))`;

export async function scheduleReveals(db: DataSource): Promise<void> {
  await db.query(SCHEDULE);
}

export function revealProcessor(db: DataSource, ranker: Ranker): Processor {
  return async (lease) => {
    const reveal = await db.manager.findOneOrFail(Reveal, {
      where: { id: lease.job.id },
      relations: { phase: { benchmark: true } },
    });
    const { phaseId, createdAt, phase } = reveal;
    if (
      (await db.query<unknown[]>(STILL_SCORING, [phaseId, createdAt, phase.liveVersion])).length > 0
    ) {
      await lease.handBack();
      return 'queued';
    }
    const status = await lease.finish(
      (manager) => release(manager, reveal),
      (manager) => lockBenchmark(manager, phase.benchmarkId, 'exclusive'),
    );
    await ranker.rankStaleBoards();
    return status;
  };
}

async function release(
  manager: EntityManager,
  reveal: Reveal,
): Promise<Pick<Reveal, 'status' | 'version' | 'warnings'>> {
  const { phaseId, createdAt, entries, scheduledFor } = reveal;
  const { benchmark } = reveal.phase;
  const phase = await manager.findOneByOrFail(Phase, { id: phaseId });
  const [number, version] = [phase.reveals + 1, phase.liveVersion];
  const finals = await finalEntries(manager, phase, createdAt);
  await manager.query(RELEASE, [phaseId, number, createdAt, finals, entries === 'all']);
  await manager.update(Phase, phaseId, { reveals: number });
  await markStale(manager, { phaseId });
  if (scheduledFor) {
    await audit(manager, null, 'revealed', {
      benchmark: benchmark.slug,
      details: { phase: phase.name, entries },
    });
  }

  const earlier = await manager.countBy(Reveal, { phaseId, version });
  const message =
    `These labels have been revealed ${earlier} times before. Each reveal lets teams fit their ` +
    'entries to them, so they are wearing out.';
  return {
    status: 'revealed',
    version,
    warnings: earlier < MANY_REVEALS ? [] : [{ code: 'many-reveals', message }],
  };
}
