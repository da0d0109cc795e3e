import { Benchmark, carryOut, lockBenchmark, Reveal } from '@holdout/backend';
import { phaseOf, SERVER, warningsIn } from '@holdout/rules';
import type { DataSource, EntityManager } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';

const MANY_REVEALS = 10;

const STILL_SCORING = `
  SELECT FROM evaluations e
  JOIN submissions s ON s.id = e.submission_id JOIN test_set_versions v ON v.id = e.test_set_id
  JOIN phases p ON p.id = s.phase_id
  WHERE e.status IN ('queued', 'running') AND s.phase_id = $1 AND s.received_at <= $2
    AND NOT s.dry_run AND (v.version = p.live_version OR NOT e.is_background)
  LIMIT 1`;

export function revealProcessor(db: DataSource, ranker: Ranker): Processor {
  return async (lease) => {
    const reveal = await db.manager.findOneOrFail(Reveal, {
      where: { id: lease.job.id },
      relations: { phase: true },
    });
    const status = await lease.finish(
      // Under the lock, no submission is half admitted.
      async (manager) =>
        (await isStillScoring(manager, reveal))
          ? { status: 'queued', finishedAt: null, dueAt: new Date(0) }
          : release(manager, reveal),
      (manager) => lockBenchmark(manager, reveal.phase.benchmarkId, 'exclusive'),
    );
    void ranker.rankStaleBoards();
    return status;
  };
}

async function isStillScoring(manager: EntityManager, reveal: Reveal): Promise<boolean> {
  return (
    (await manager.query<unknown[]>(STILL_SCORING, [reveal.phaseId, reveal.createdAt])).length > 0
  );
}

async function release(
  manager: EntityManager,
  { phase, phaseId, entries, createdAt, scheduledFor, requestedBy, warnings }: Reveal,
): Promise<Partial<Reveal> & Pick<Reveal, 'status'>> {
  const benchmark = await manager.findOneByOrFail(Benchmark, { id: phase.benchmarkId });
  const action = { phaseId, entries, requestedAt: createdAt, byClock: scheduledFor !== null };
  const actor = { ...SERVER, id: requestedBy };
  const decision = await carryOut(manager, benchmark, actor, { type: 'reveal', ...action });
  if (!decision.isAllowed) {
    // Without its time, it does not keep the clock from setting the reveal again.
    return { status: 'rejected', problems: decision.refusal.problems, scheduledFor: null };
  }

  // A period without entries reveals nothing, and wears nothing out.
  if (decision.events.length === 0) return { status: 'revealed' };
  const { liveVersion: version, revealEvery } = phaseOf(decision.state, { phaseId });
  const earlier = await manager.countBy(Reveal, { phaseId, version });
  const message =
    `These labels have been revealed ${earlier} times before. Each reveal lets teams fit their ` +
    'entries to them, so they are wearing out.';
  // A schedule's reveals are meant to be many, and the board counts them for each team.
  const isScheduled = revealEvery !== null && scheduledFor !== null;
  const wear = earlier < MANY_REVEALS || isScheduled ? [] : [{ code: 'many-reveals', message }];
  return {
    status: 'revealed',
    version,
    warnings: [...warnings, ...warningsIn(decision.consequences), ...wear],
  };
}
