import {
  carryOut,
  loadState,
  lockBenchmark,
  PHASES_ONLY,
  Reveal,
  UNFINISHED,
  type Benchmark,
  type StateScope,
} from '@holdout/backend';
import { revealDue, SERVER } from '@holdout/rules';
import { In, IsNull, Not, type DataSource, type EntityManager } from 'typeorm';

/** A reveal starts this late, so that an upload whose last byte came just in time has its row. */
const GRACE_MS = 2000;

// These only find the benchmarks worth asking the rules about.
const WITH_REVEAL_SET = `
  SELECT DISTINCT benchmark_id AS id FROM phases
  WHERE (greatest(reveal_at, closes) < $1 AND reveal_at IS NOT NULL
         AND reveal_at IS DISTINCT FROM handled_reveal_at)
     OR (least(period_end, closes) < $1 AND period_end IS NOT NULL)`;
const WITH_DATE_PASSED = `
  SELECT DISTINCT benchmark_id AS id FROM phases
  WHERE (told_status = 'upcoming' AND coalesce(opens <= $1, true))
     OR (told_status = 'open' AND closes < $1)`;
const WITH_ANONYMITY_OVER = `
  SELECT DISTINCT b.id FROM submissions s
  JOIN phases p ON p.id = s.phase_id JOIN benchmarks b ON b.id = p.benchmark_id
  WHERE s.anonymous_until <= $1 AND s.ranks_apart AND b.status <> 'archived'`;

/** Does what the passing of time calls for. It goes by the clock that stamps submissions. */
export async function followClock(db: DataSource): Promise<void> {
  const now = new Date();
  for (const { id } of await db.query<{ id: string }[]>(WITH_DATE_PASSED, [now])) {
    await tick(db, id, PHASES_ONLY);
  }
  for (const { id } of await db.query<{ id: string }[]>(WITH_ANONYMITY_OVER, [now])) {
    await tick(db, id);
  }
  for (const { id } of await db.query<{ id: string }[]>(WITH_REVEAL_SET, [now])) {
    await db.transaction(async (manager) => {
      const benchmark = await lockBenchmark(manager, id, 'shared');
      if (benchmark) await queueDueReveals(manager, benchmark, now);
    });
  }
}

/** Has the rules bring up to date what follows from the time and from the compared labels. */
export function tick(db: DataSource, id: string, scope?: StateScope): Promise<void> {
  return db.transaction(async (manager) => {
    const benchmark = await lockBenchmark(manager, id, 'exclusive');
    if (benchmark) await carryOut(manager, benchmark, SERVER, { type: 'tick' }, { scope });
  });
}

/**
 * Under the shared lock no reveal is being carried out, so one that is due has not happened. Two
 * workers may both be here, and the unique key on its time lets one of them queue it.
 */
async function queueDueReveals(
  manager: EntityManager,
  benchmark: Benchmark,
  now: Date,
): Promise<void> {
  const state = await loadState(manager, benchmark, PHASES_ONLY);
  for (const phase of state.phases) {
    const due = revealDue(state, phase);
    if (!due || due.getTime() + GRACE_MS > now.getTime()) continue;
    const pending = { phaseId: phase.id, scheduledFor: Not(IsNull()), status: In(UNFINISHED) };
    if (await manager.existsBy(Reveal, pending)) continue;
    // A job that failed must give up its time, or the unique key would keep out the next try.
    const ended = { phaseId: phase.id, scheduledFor: due, status: Not(In(UNFINISHED)) };
    await manager.update(Reveal, ended, { scheduledFor: null });
    const reveal = {
      phaseId: phase.id,
      entries: phase.revealEntries,
      scheduledFor: due,
      createdAt: now,
    };
    await manager.createQueryBuilder().insert().into(Reveal).values(reveal).orIgnore().execute();
  }
}
