import {
  Heartbeat,
  JOB_ENTITIES,
  JOB_KINDS,
  JobQueue,
  waitingForSandbox,
  type JobKind,
} from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { SystemHealth } from './system.schemas.js';

type Jobs = SystemHealth['jobs'][number];
type Counts = Pick<Jobs, 'queued' | 'running' | 'failedLastDay'> & { oldest: Date | null };

// The conditions match two partial indexes on evaluations.
const countsIn = (table: string): string => `
  SELECT count(*) FILTER (WHERE status = 'queued')::int AS queued,
         count(*) FILTER (WHERE status = 'running')::int AS running,
         count(*) FILTER (WHERE status = 'failed')::int AS "failedLastDay",
         min(created_at) FILTER (WHERE status = 'queued') AS oldest
  FROM ${table}
  WHERE status IN ('queued', 'running')
     OR (status = 'failed' AND finished_at > now() - interval '1 day')`;

@Injectable()
export class SystemService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
  ) {}

  async health(): Promise<SystemHealth> {
    const [ping, stored] = await Promise.allSettled([
      this.queue.ping(),
      Promise.all([Promise.all(JOB_KINDS.map((kind) => this.jobs(kind))), this.workers()]),
    ]);
    const queue = ping.status === 'fulfilled' ? 'ok' : 'down';
    if (stored.status === 'rejected') return { database: 'down', queue, jobs: [], workers: [] };
    const [jobs, workers] = stored.value;
    return { database: 'ok', queue, jobs, workers };
  }

  private async jobs(kind: JobKind): Promise<Jobs> {
    const { tableName } = this.db.getMetadata(JOB_ENTITIES[kind]);
    const [{ oldest, ...counts }] = await this.db.query<Counts[]>(countsIn(tableName));
    const waiting = await waitingForSandbox(this.db.manager, kind);
    return {
      kind,
      ...counts,
      waitingForSandbox: waiting,
      oldestQueuedAt: oldest?.toISOString() ?? null,
    };
  }

  private async workers(): Promise<SystemHealth['workers']> {
    const beats = await this.db.manager.find(Heartbeat, { order: { startedAt: 'ASC' } });
    return beats.map(
      ({ id, host, pid, startedAt, seenAt, concurrency, environments, sandboxProblem }) => ({
        id,
        host,
        pid,
        startedAt: startedAt.toISOString(),
        seenAt: seenAt.toISOString(),
        concurrency,
        environments,
        sandboxProblem,
      }),
    );
  }
}
