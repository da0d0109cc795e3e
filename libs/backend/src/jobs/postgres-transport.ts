import { createPostgresBackend, Queue } from 'bullmq';
import { reasonOf } from '../config/start-error.js';
import { isDatabaseOutage } from '../database/connection.js';
import type { Connection } from '../database/data-source.js';
import { openQueuePool } from './queue-pool.js';
import { PacedWorker, type Transport } from './transport.js';

const QUEUE = 'holdout';

/** Keeps the queues in the site's database, in BullMQ's own schema, which it migrates. */
export async function postgresTransport(database: Connection): Promise<Transport> {
  const connection = await openQueuePool(database);
  return {
    queueName: QUEUE,
    producer: (name) => new Queue(name, { connection }, createPostgresBackend),
    consumer: (name, handle, options) =>
      new PacedWorker(name, handle, { ...options, connection }, createPostgresBackend),
    diagnose: (error) =>
      isDatabaseOutage(error)
        ? undefined
        : `The queue in PostgreSQL does not work: ${reasonOf(error)}. Let DATABASE_URL name the ` +
          'primary itself, and a role that owns the schema "bullmq". Or set REDIS_URL.',
    close: () => connection.end(),
  };
}
