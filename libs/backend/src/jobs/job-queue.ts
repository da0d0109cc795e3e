import type { EntityTarget } from 'typeorm';
import type { Connection } from '../database/data-source.js';
import { Cleaning, Evaluation, Import, LeakageCheck, Reveal, type Job } from '../entities/index.js';
import type { Config } from '../config/config.js';
import type { Log } from '../config/log.js';
import { StartError } from '../config/start-error.js';
import { postgresTransport } from './postgres-transport.js';
import { redisTransport } from './redis-transport.js';
import { rehearse } from './rehearsal.js';
import type { Consumer, Message, Producer, Transport } from './transport.js';

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };
/** The name and the id of a job that does nothing. With one id, the queue never holds two. */
const PROBE = 'probe';

export const JOB_KINDS = ['import', 'evaluation', 'reveal', 'leakage', 'cleaning'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export const JOB_ENTITIES: Record<JobKind, EntityTarget<Job>> = {
  import: Import,
  evaluation: Evaluation,
  reveal: Reveal,
  leakage: LeakageCheck,
  cleaning: Cleaning,
};

/**
 * Tells workers that a row awaits them. The row is the record: a message that is lost is sent
 * again by the reconciler, and one that arrives twice finds its row already claimed.
 */
export class JobQueue {
  private readonly producer: Producer;
  private lastAddFailed = false;

  private constructor(
    private readonly transport: Transport,
    private readonly log: Log,
  ) {
    this.producer = transport.producer(transport.queueName);
    this.producer.on('error', (err) => log.warn({ err }, 'queue error'));
  }

  /** In Redis if one is configured, and otherwise in the database. */
  static async open({ redisUrl }: Config, database: Connection, log: Log): Promise<JobQueue> {
    const transport = redisUrl ? redisTransport(redisUrl, log) : postgresTransport(database);
    const queue = new JobQueue(await transport, log);
    await queue.producer.waitUntilReady();
    return queue;
  }

  /**
   * Proves that this process can add, take and finish a job. Rejects with a StartError if the setup
   * cannot work, and with another error in an outage.
   */
  async rehearse(): Promise<void> {
    try {
      await this.ping();
      await rehearse(this.transport);
    } catch (error) {
      const fault = this.transport.diagnose(error);
      throw fault ? new StartError(fault) : error;
    }
  }

  /** Never fails: the job's row is already committed. */
  async deliver(kind: JobKind, { id, attempt }: Pick<Job, 'id' | 'attempt'>): Promise<void> {
    try {
      // BullMQ takes jobs without a priority first, so no push or reveal waits behind a burst.
      const priority = kind === 'evaluation' ? 1 : undefined;
      // BullMQ ignores a job id that it already holds, so each attempt has its own.
      await this.add(kind, { id }, { jobId: `${id}-${attempt}`, priority });
    } catch (err) {
      this.log.warn({ err, kind, id }, 'job not delivered; the reconciler will send it again');
    }
  }

  consume(
    { concurrency, leaseSeconds }: Config,
    handle: (kind: JobKind, id: string) => Promise<void>,
  ): Consumer {
    const processor = async ({ name, data }: Message): Promise<void> => {
      if (name !== PROBE) await handle(name as JobKind, data.id);
    };
    // These free a message whose worker died before it could claim the row.
    const stalls = { lockDuration: leaseSeconds * 1000, stalledInterval: leaseSeconds * 500 };
    const { transport } = this;
    const consumer = transport.consumer(transport.queueName, processor, { ...stalls, concurrency });
    consumer.on('error', (err) => this.log.warn({ err }, 'queue error'));
    return consumer;
  }

  /** Adds the probe, unless it is there. A worker with a free slot takes it before any submission. */
  sendProbe(): Promise<void> {
    return this.add(PROBE, {}, { jobId: PROBE });
  }

  /** The seconds for which the probe has waited, or undefined if a worker has finished it. */
  async probeAge(): Promise<number | undefined> {
    const probe = await this.producer.getJob(PROBE);
    return probe && (Date.now() - probe.timestamp) / 1000;
  }

  /** Rejects when the queue cannot be reached, or can be read but still refuses jobs. */
  async ping(): Promise<void> {
    await (this.lastAddFailed ? this.sendProbe() : this.producer.getWaitingCount());
  }

  async close(): Promise<void> {
    await this.producer.close();
    await this.transport.close();
  }

  private async add(name: string, data: object, options: object): Promise<void> {
    try {
      await this.producer.add(name, data, { ...JOB_OPTIONS, ...options });
      this.lastAddFailed = false;
    } catch (error) {
      this.lastAddFailed = true;
      throw error;
    }
  }
}
