import { createPostgresBackend, Queue } from 'bullmq';
import { reasonOf } from '../config/start-error.js';
import { isDatabaseOutage } from '../database/connection.js';
import type { Connection } from '../database/data-source.js';
import { PacedWorker, type Transport } from './transport.js';

const QUEUE = 'holdout';

/** Keeps the queues in the site's database, in BullMQ's own schema, which it migrates. */
export async function postgresTransport(connection: Connection): Promise<Transport> {
  const migrating = { connection: { ...connection, migrate: true } };
  const first = new Queue(QUEUE, migrating, createPostgresBackend);
  await first.waitUntilReady().finally(() => first.close());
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
    close: () => Promise.resolve(),
  };
}
