import { IsNull, Not, Raw, type DataSource } from 'typeorm';
import { Heartbeat } from '../entities/index.js';
import { JOB_ENTITIES, JOB_KINDS, type JobKind } from './job-queue.js';

/** Four missed heartbeats. */
export const IS_FRESH = Raw((column) => `${column} > now() - interval '20 seconds'`);

export const liveWorkers = (db: DataSource, host?: string): Promise<number> =>
  db.manager.countBy(Heartbeat, { seenAt: IS_FRESH, ...(host && { host }) });

/** The live workers whose scorers cannot use the blob store. */
export const workersWithoutStore = (db: DataSource): Promise<Heartbeat[]> =>
  db.manager.findBy(Heartbeat, { seenAt: IS_FRESH, storeProblem: Not(IsNull()) });

/** Whether a worker runs a job in one of its slots, so that others may have to wait. An audit takes none. */
export async function workersAreBusy(db: DataSource): Promise<boolean> {
  const isLeased = { status: 'running', dueAt: Raw((column) => `${column} > now()`) };
  for (const kind of JOB_KINDS)
    if (kind !== 'leakage' && (await db.manager.existsBy(JOB_ENTITIES[kind], isLeased)))
      return true;
  return false;
}

export interface Backlog {
  kind: JobKind;
  isBackground: boolean;
  queued: number;
  running: number;
  /** The age of the oldest queued job, or 0. */
  oldestSeconds: number;
}

/** A row for each kind and priority that has unfinished jobs. It reads no finished evaluation. */
export function backlogs(db: DataSource): Promise<Backlog[]> {
  const parts = JOB_KINDS.map(
    (kind) => `
      SELECT '${kind}' AS kind, is_background AS "isBackground",
             count(*) FILTER (WHERE status = 'queued')::int AS queued,
             count(*) FILTER (WHERE status = 'running')::int AS running,
             greatest(0, extract(epoch FROM now() - min(created_at) FILTER (WHERE status = 'queued')))::float8
               AS "oldestSeconds"
      FROM ${db.getMetadata(JOB_ENTITIES[kind]).tableName}
      WHERE status IN ('queued', 'running') GROUP BY is_background`,
  );
  return db.query(parts.join(' UNION ALL '));
}
