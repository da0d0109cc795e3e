import pg from 'pg';
import type { Connection } from './data-source.js';

/** Other traffic can hide the sharing in one round, but hardly in all. */
const ROUNDS = 10;

/**
 * Whether a pooler lends its sessions out for one transaction at a time. What a client sets, locks
 * or listens to then stays behind for other clients, so this test itself sets nothing.
 */
export async function sharesSessions(connection: Connection): Promise<boolean> {
  const pool = new pg.Pool({ ...connection, settings: {} } as Connection).on('error', () => {});
  const clients: pg.PoolClient[] = [];
  try {
    const first = await pool.connect();
    clients.push(first);
    const firstSession = await sessionOf(first);
    // PostgreSQL greets a client with the id of its process, where a pooler makes one up.
    if (firstSession === Reflect.get(first, 'processID')) return false;

    const second = await pool.connect();
    clients.push(second);
    const secondSession = await sessionOf(second);
    // A pooler that lends the session it got back last gives both clients the same one.
    if (secondSession === firstSession) return true;
    // One that lends them in turn gives a client another each time.
    for (let round = 0; round < ROUNDS; round++) {
      for (const client of [second, first, first, second]) {
        const own = client === first ? firstSession : secondSession;
        if ((await sessionOf(client)) !== own) return true;
      }
    }
    return false;
  } finally {
    for (const client of clients) client.release();
    await pool.end();
  }
}

/** It asks in a transaction, so that a pooler that allows none says so now. */
async function sessionOf(client: pg.PoolClient): Promise<number> {
  await client.query('BEGIN');
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  await client.query('COMMIT');
  return rows[0].pid;
}
