import type { Consumer, Transport } from './transport.js';
import { within } from './within.js';

const PATIENCE_MS = 15_000;
/** Another process that rehearses at the same time may take our job, so more follow. */
const ADD_EVERY_MS = 250;
/** With a priority, as an evaluation has. */
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true, priority: 1 };

/**
 * Adds a job to a queue beside the site's, takes it and finishes it, all in this process. So it
 * tries what API and worker each need, and depends on no worker. Rejects with the first error.
 */
export async function rehearse(transport: Transport): Promise<void> {
  const name = `${transport.queueName}-rehearsal`;
  const producer = transport.producer(name);
  let consumer: Consumer | undefined;
  let adding: NodeJS.Timeout | undefined;
  let isOver = false;
  const round = new Promise<void>((resolve, reject) => {
    const add = (): void => void producer.add('rehearsal', {}, JOB_OPTIONS).catch(reject);
    producer.on('error', reject);
    consumer = transport.consumer(name, () => Promise.resolve(), {});
    consumer.on('error', reject);
    consumer.once('completed', resolve);
    // Only once the consumer waits, so that it has to be woken as a worker has.
    consumer.once('drained', () => {
      if (isOver) return;
      add();
      adding = setInterval(add, ADD_EVERY_MS);
    });
  });
  try {
    await within(PATIENCE_MS, round);
  } finally {
    isOver = true;
    clearInterval(adding);
    await Promise.all([consumer?.close(true), producer.close()]);
  }
}
