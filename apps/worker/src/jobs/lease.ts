import { JOB_ENTITIES, QUEUE_ORDER, type Job, type JobKind } from '@holdout/backend';
import type { DataSource, EntityManager, FindOptionsWhere } from 'typeorm';

const LEASE_END = (): string => `now() + interval '20 seconds'`;
export const RENEW_EVERY_MS = 5000;

/** With these pauses the attempts span seven minutes, and none comes a minute after an outage. */
const MAX_FAULTS = 15;
const pauseSeconds = (faults: number): number => Math.min(2 ** (faults - 1), 45);

const CLAIMABLE = `status = 'queued' AND not_before <= now()`;
const NEXT_EVALUATION = `id = (
  SELECT id FROM evaluations WHERE ${CLAIMABLE} ORDER BY ${QUEUE_ORDER} LIMIT 1 FOR UPDATE SKIP LOCKED)`;

const gaveUp = (faults: number): Job['problems'][number] => ({
  code: 'internal-error',
  message:
    `The server broke off ${faults} times while working on this. Your files are not at ` +
    'fault and no quota was spent. Send them again, or tell the admin.',
});

/** The right to write one job's outcome. It lapses unless renewed, and a later claim voids it. */
export class Lease {
  constructor(
    private readonly db: DataSource,
    readonly kind: JobKind,
    readonly job: Pick<Job, 'id' | 'attempt' | 'faults' | 'requestId'>,
  ) {}

  /**
   * Null if the job is not waiting: it was delivered twice. A message for an evaluation claims the
   * one whose turn it is, so the order owes nothing to how messages arrive.
   */
  static async claim(db: DataSource, kind: JobKind, id: string): Promise<Lease | null> {
    const byTurn = kind === 'evaluation';
    const claimed = await db
      .createQueryBuilder()
      .update(JOB_ENTITIES[kind])
      .set({
        status: 'running',
        attempt: () => 'attempt + 1',
        dueAt: LEASE_END,
        ...(byTurn && { turn: 0 }),
      })
      .where(byTurn ? NEXT_EVALUATION : `id = :id AND ${CLAIMABLE}`, { id })
      .returning('id, attempt, faults, request_id AS "requestId"')
      .execute();
    const job = (claimed.raw as Lease['job'][]).at(0);
    return job ? new Lease(db, kind, job) : null;
  }

  async renew(): Promise<void> {
    await this.db.manager.update(JOB_ENTITIES[this.kind], this.held(), { dueAt: LEASE_END });
  }

  /**
   * Runs `conclude` and stores the outcome that it returns, in one transaction, unless the lease
   * has been lost. Returns the final status, if so. `lock` takes wider locks first, in the order
   * that everyone else takes them.
   */
  async finish(
    conclude: (manager: EntityManager) => Promise<Partial<Job> & Pick<Job, 'status'>>,
    lock?: (manager: EntityManager) => Promise<void>,
  ): Promise<string | null> {
    const entity = JOB_ENTITIES[this.kind];
    return this.db.transaction(async (manager) => {
      await lock?.(manager);
      const { affected } = await manager.update(entity, this.held(), { finishedAt: new Date() });
      if (!affected) return null;
      const outcome = await conclude(manager);
      await manager.update(entity, this.job.id, outcome);
      return outcome.status;
    });
  }

  /** Queues the job again, as if this attempt had not been made. */
  async handBack(seconds = 0, faults = this.job.faults): Promise<void> {
    const then = (): string => `now() + interval '${seconds} seconds'`;
    const queued = { status: 'queued', faults, dueAt: then, notBefore: then };
    await this.db.manager.update(JOB_ENTITIES[this.kind], this.held(), queued);
  }

  /** Queues the job again after a fault of ours, or gives up on it after too many. */
  async fault(limit = MAX_FAULTS): Promise<void> {
    const faults = this.job.faults + 1;
    if (faults < limit) return this.handBack(pauseSeconds(faults), faults);
    const problems = [gaveUp(faults)];
    await this.finish(() => Promise.resolve({ status: 'failed', faults, problems }));
  }

  private held(): FindOptionsWhere<Job> {
    return { id: this.job.id, attempt: this.job.attempt, status: 'running' };
  }
}
