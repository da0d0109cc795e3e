import { DEFAULT_SCHEMA, runMigrations } from 'bullmq';
import pg from 'pg';
import type { Connection } from '../database/data-source.js';
import { explainPrivilege } from '../database/remedies.js';

/** A worker keeps one of them to listen on. The rest run short queries. */
const CONNECTIONS = 5;

/**
 * The connections of the queue in PostgreSQL, with its schema up to date. A pool of BullMQ's making
 * sends its search path in the start-up parameter `options`, which `?options=` in a URL replaces,
 * which hides PGOPTIONS, and which PgBouncer refuses.
 */
export async function openQueuePool(connection: Connection): Promise<pg.Pool> {
  // The embedded database has one session for all, and takes each client's path from `options`.
  const searchPath: Connection = connection.settings
    ? { settings: { ...connection.settings, search_path: DEFAULT_SCHEMA } }
    : { options: `-c search_path=${DEFAULT_SCHEMA}` };
  const pool = new pg.Pool({ ...connection, ...searchPath, max: CONNECTIONS });
  // An idle connection that breaks is replaced. Without a listener, it would end the process.
  pool.on('error', () => {});
  try {
    const client = await pool.connect();
    await runMigrations(client).finally(() => client.release());
    return pool;
  } catch (error) {
    await pool.end();
    return explainPrivilege(error);
  }
}
