import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { EntityTarget } from 'typeorm';
import type { Connection } from '../database/data-source.js';
import { Cleaning, Evaluation, Import, LeakageCheck, Reveal, type Job } from '../entities/index.js';
import type { Config } from '../config/config.js';
import type { Log } from '../config/log.js';
import { reasonOf, StartError } from '../config/start-error.js';

const QUEUE = 'holdout';
const REDIS_TIMEOUT_MS = 2000;
/** BullMQ's own pause between connections grows to 20 seconds. */
const RECONNECT = { retryStrategy: (): number => 1000 };
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };

export const JOB_KINDS = ['import', 'evaluation', 'reveal', 'leakage', 'cleaning'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export const JOB_ENTITIES: Record<JobKind, EntityTarget<Job>> = {
  import: Import,
  evaluation: Evaluation,
  reveal: Reveal,
  leakage: LeakageCheck,
  cleaning: Cleaning,
};

/** The parts of BullMQ's classes that we use, which are the same on both its backends. */
type Producer = Pick<Queue, 'close' | 'getWaitingCount'> & {
  add(name: string, data: object, options: object): Promise<unknown>;
};
export type Consumer = Pick<Worker, 'close'>;

/**
 * Tells workers that a row awaits them. The row is the record: a message that is lost is sent
 * again by the reconciler, and one that arrives twice finds its row already claimed.
 */
export class JobQueue {
  private constructor(
    private readonly producer: Producer,
    private readonly backend: { redisUrl: string; redis: Redis } | { postgres: Connection },
    private readonly log: Log,
  ) {}

  static async onPostgres(postgres: Connection, log: Log): Promise<JobQueue> {
    const connection = { ...postgres, migrate: true };
    const queue = new Queue(QUEUE, { connection }, createPostgresBackend);
    queue.on('error', (err) => log.warn({ err }, 'queue error'));
    await queue.waitUntilReady();
    return new JobQueue(queue, { postgres }, log);
  }

  static async onRedis(redisUrl: string, log: Log): Promise<JobQueue> {
    // Without these options, adding a job would hang for as long as Redis is down.
    const redis = new Redis(redisUrl, {
      ...RECONNECT,
      lazyConnect: true,
      enableOfflineQueue: false,
      commandTimeout: REDIS_TIMEOUT_MS,
    });
    let failure: unknown;
    redis.on('error', (error) => (failure = error));
    try {
      await redis.connect();
    } catch (error) {
      const reason = `Cannot connect to REDIS_URL: ${reasonOf(failure ?? error)}`;
      // An answer, such as to a wrong password, will not change by waiting.
      if (failure instanceof Error && failure.name === 'ReplyError') {
        redis.disconnect();
        throw new StartError(reason);
      }
      log.warn(`${reason}. Jobs will wait until it answers.`);
    }
    const withoutWaiting = { skipWaitingForReady: true, skipVersionCheck: true };
    const queue = new Queue(QUEUE, { connection: redis, ...withoutWaiting });
    queue.on('error', (err) => log.warn({ err }, 'queue error'));
    await queue.waitUntilReady();
    return new JobQueue(queue, { redisUrl, redis }, log);
  }

  /** Never fails: the job's row is already committed. */
  async deliver(kind: JobKind, { id, attempt }: Pick<Job, 'id' | 'attempt'>): Promise<void> {
    try {
      // BullMQ takes jobs without a priority first, so no push or reveal waits behind a burst.
      const priority = kind === 'evaluation' ? 1 : undefined;
      // BullMQ ignores a job id that it already holds, so each attempt has its own.
      await this.producer.add(
        kind,
        { id },
        { ...JOB_OPTIONS, jobId: `${id}-${attempt}`, priority },
      );
    } catch (err) {
      this.log.warn({ err, kind, id }, 'job not delivered; the reconciler will send it again');
    }
  }

  consume(
    { concurrency, leaseSeconds }: Config,
    handle: (kind: JobKind, id: string) => Promise<void>,
  ): Consumer {
    const processor = ({ name, data }: { name: string; data: { id: string } }): Promise<void> =>
      handle(name as JobKind, data.id);
    const warn = (err: Error): void => this.log.warn({ err }, 'queue error');
    // These free a message whose worker died before it could claim the row.
    const stalls = { lockDuration: leaseSeconds * 1000, stalledInterval: leaseSeconds * 500 };
    if ('postgres' in this.backend) {
      const options = { ...stalls, concurrency, connection: this.backend.postgres };
      return new Worker(QUEUE, processor, options, createPostgresBackend).on('error', warn);
    }
    const options = {
      ...stalls,
      concurrency,
      connection: { ...RECONNECT, url: this.backend.redisUrl },
    };
    return new Worker(QUEUE, processor, options).on('error', warn);
  }

  /** Rejects when the queue cannot be reached. */
  async ping(): Promise<void> {
    await this.producer.getWaitingCount();
  }

  async close(): Promise<void> {
    await this.producer.close();
    if ('redis' in this.backend) this.backend.redis.disconnect();
  }
}
