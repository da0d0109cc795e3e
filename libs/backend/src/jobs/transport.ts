import { setTimeout as sleep } from 'node:timers/promises';
import { Worker, type IQueueBackend, type Job, type Queue, type WorkerOptions } from 'bullmq';

const PAUSE_AFTER_ERROR_MS = 1000;

export interface Message {
  name: string;
  data: { id: string };
}

/** The parts of BullMQ's classes that we use, which are the same on both its backends. */
export type Producer = Pick<Queue, 'close' | 'getWaitingCount' | 'waitUntilReady'> & {
  add(name: string, data: object, options: object): Promise<unknown>;
  getJob(id: string): Promise<{ timestamp: number } | undefined>;
  on(event: 'error', listener: (error: Error) => void): unknown;
};
export type Consumer = Pick<Worker, 'close'> & {
  on(event: 'error', listener: (error: Error) => void): unknown;
  once(event: 'drained' | 'completed', listener: () => void): unknown;
};
export type ConsumerOptions = Pick<
  WorkerOptions,
  'concurrency' | 'lockDuration' | 'stalledInterval'
>;

/** Where BullMQ keeps its queues: in Redis or in PostgreSQL. */
export interface Transport {
  /** The name of the site's queue. */
  readonly queueName: string;
  producer(name: string): Producer;
  consumer(
    name: string,
    handle: (job: Message) => Promise<void>,
    options: ConsumerOptions,
  ): Consumer;
  /** What an error says is wrong with the setup, with the remedy. Undefined for a mere outage. */
  diagnose(error: unknown): string | undefined;
  close(): Promise<void>;
}

/** BullMQ's worker asks again at once when the server refuses it a job, and so takes a whole core. */
export class PacedWorker<Backend extends IQueueBackend, Connection> extends Worker<
  Message['data'],
  void,
  string,
  Backend,
  number,
  Connection
> {
  protected override async moveToActive(
    token: string,
    name?: string,
  ): Promise<Job<Message['data'], void, string, number>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(PAUSE_AFTER_ERROR_MS);
      throw error;
    }
  }
}
