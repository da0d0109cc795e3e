import {
  JOB_ENTITIES,
  NEEDED_ENVIRONMENTS,
  QUEUE_ORDER,
  type Backend,
  type Job,
  type JobKind,
} from '@holdout/backend';
import type { EntityManager, FindOptionsWhere } from 'typeorm';

/** A time on the database's clock, as TypeORM takes it in an update. */
export const inSeconds = (seconds: number) => (): string => `now() + interval '${seconds} seconds'`;

/** The attempts span seven minutes, and the next comes within 45 seconds of an outage's end. */
const MAX_FAULTS = 15;
const pauseSeconds = (faults: number): number => Math.min(2 ** (faults - 1), 45);

/** The SQL condition for a job that a worker with the parameter `environments` may claim now. */
export function claimableWith(kind: JobKind): string {
  const needed = NEEDED_ENVIRONMENTS[kind];
  const canRun = needed ? `${needed} <@ CAST(:environments AS text[])` : 'true';
  return `status = 'queued' AND not_before <= now() AND ${canRun}`;
}

const NEXT_EVALUATION = `id = (
  SELECT id FROM evaluations WHERE ${claimableWith('evaluation')}
  ORDER BY ${QUEUE_ORDER} LIMIT 1 FOR UPDATE SKIP LOCKED)`;

const gaveUp = (faults: number): Job['problems'][number] => ({
  code: 'internal-error',
  message:
    `The server broke off ${faults} times while working on this. Your files are not at ` +
    'fault and no quota was spent. Send them again, or tell the admin.',
});

/** The right to write one job's outcome. It lapses unless renewed, and a later claim voids it. */
export class Lease {
  constructor(
    private readonly backend: Backend,
    readonly kind: JobKind,
    readonly job: Pick<Job, 'id' | 'attempt' | 'faults' | 'requestId'>,
  ) {}

  /**
   * Null if the job was delivered twice, or its program needs more than these environments. A message
   * for an evaluation claims the one whose turn it is, so the order owes nothing to how messages arrive.
   */
  static async claim(
    backend: Backend,
    kind: JobKind,
    id: string,
    environments: string[],
  ): Promise<Lease | null> {
    const byTurn = kind === 'evaluation';
    const claimed = await backend.db
      .createQueryBuilder()
      .update(JOB_ENTITIES[kind])
      .set({
        status: 'running',
        attempt: () => 'attempt + 1',
        dueAt: inSeconds(backend.config.leaseSeconds),
        ...(byTurn && { turn: 0 }),
      })
      .where(byTurn ? NEXT_EVALUATION : `id = :id AND ${claimableWith(kind)}`, { id, environments })
      .returning('id, attempt, faults, request_id AS "requestId"')
      .execute();
    const job = (claimed.raw as Lease['job'][]).at(0);
    return job ? new Lease(backend, kind, job) : null;
  }

  async renew(): Promise<void> {
    const dueAt = inSeconds(this.backend.config.leaseSeconds);
    await this.backend.db.manager.update(JOB_ENTITIES[this.kind], this.held(), { dueAt });
  }

  /**
   * Runs `conclude` and stores the outcome that it returns, in one transaction, unless the lease
   * has been lost. Returns the final status, if so. `lock` takes wider locks first, in the order
   * that everyone else takes them.
   */
  async finish(
    conclude: (manager: EntityManager) => Promise<Partial<Job> & Pick<Job, 'status'>>,
    lock?: (manager: EntityManager) => Promise<unknown>,
  ): Promise<string | null> {
    const entity = JOB_ENTITIES[this.kind];
    return this.backend.db.transaction(async (manager) => {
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
    const then = inSeconds(seconds);
    const queued = { status: 'queued', faults, dueAt: then, notBefore: then };
    await this.backend.db.manager.update(JOB_ENTITIES[this.kind], this.held(), queued);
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
