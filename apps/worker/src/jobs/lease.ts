import { JOB_ENTITIES, type Job, type JobKind } from '@holdout/backend';
import type { DataSource, EntityManager, FindOptionsWhere } from 'typeorm';

const LEASE_END = (): string => `now() + interval '20 seconds'`;
export const RENEW_EVERY_MS = 5000;
const MAX_FAULTS = 5;

const GAVE_UP = {
  code: 'internal-error',
  message:
    `The server broke off ${MAX_FAULTS} times while working on this. Your files are not at ` +
    'fault and no quota was spent. Send them again, or tell the admin.',
};

/** The right to write one job's outcome. It lapses unless renewed, and a later claim voids it. */
export class Lease {
  constructor(
    private readonly db: DataSource,
    readonly kind: JobKind,
    readonly job: Pick<Job, 'id' | 'attempt' | 'faults'>,
  ) {}

  /** Null if the job is not waiting: it was delivered twice. */
  static async claim(db: DataSource, kind: JobKind, id: string): Promise<Lease | null> {
    const claimed = await db
      .createQueryBuilder()
      .update(JOB_ENTITIES[kind])
      .set({ status: 'running', attempt: () => 'attempt + 1', dueAt: LEASE_END })
      .where({ id, status: 'queued' })
      .returning('id, attempt, faults')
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
  async handBack(faults = this.job.faults): Promise<void> {
    const queued = { status: 'queued', faults, dueAt: () => 'now()' };
    await this.db.manager.update(JOB_ENTITIES[this.kind], this.held(), queued);
  }

  /** Queues the job again after a fault of ours, or gives up on it after too many. */
  async fault(): Promise<void> {
    const faults = this.job.faults + 1;
    if (faults < MAX_FAULTS) return this.handBack(faults);
    await this.finish(() => Promise.resolve({ status: 'failed', faults, problems: [GAVE_UP] }));
  }

  private held(): FindOptionsWhere<Job> {
    return { id: this.job.id, attempt: this.job.attempt, status: 'running' };
  }
}
