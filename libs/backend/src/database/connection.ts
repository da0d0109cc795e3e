import type { Socket } from 'node:net';
import pg from 'pg';
import { QueryFailedError, QueryRunnerAlreadyReleasedError, type EntityManager } from 'typeorm';
import { DEFAULT_LEASE_SECONDS } from '../config/config.js';
import type { Connection } from './data-source.js';

const CONNECT_MS = 15_000;
/** Longer than any lease, so that waiting for a frozen process's lock is not taken for an outage. */
const SILENCE_MS = 45_000;

/** SQLSTATEs: connection exceptions, too many connections, shutting down or starting, and idle. */
const OUTAGE_CODES = /^(08...|53300|57P0[123]|25P03)$/;
/** `pg` gives these no code. */
const OUTAGE_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/;

const socketErrors = new WeakSet<Error>();

/** Hangs up when a query gets no answer. `query_timeout` would put the connection back in the pool. */
class WatchedClient extends pg.Client {
  declare readyForQuery?: boolean;
  isPatient = false;

  constructor(config: pg.ClientConfig & { silenceMs?: number } = {}) {
    super(config);
    const socket = this.connection.stream as Socket;
    socket.prependListener('error', (error) => socketErrors.add(error));
    socket.setTimeout(config.silenceMs ?? SILENCE_MS).on('timeout', () => {
      if (this.readyForQuery || this.isPatient) return;
      this.connection.stream.destroy(new Error('Connection terminated: the database is silent'));
    });
    // The running query gets the error too. Without a listener, the event would end the process.
    this.on('error', () => {});
  }
}

/** The options for a PostgreSQL server, with which no call and no lock is held for ever. */
export const connectionTo = (
  url: string | undefined,
  leaseSeconds = DEFAULT_LEASE_SECONDS,
): Connection => ({
  connectionString: url,
  connectionTimeoutMillis: CONNECT_MS,
  // PostgreSQL ends a transaction that is left open this long, which frees a frozen process's locks.
  idle_in_transaction_session_timeout: leaseSeconds * 1000,
  keepAlive: true,
  Client: WatchedClient,
});

/** For work in a transaction that may rightly run or pause for long, such as a migration. */
export async function withoutTimeouts<Result>(
  manager: EntityManager,
  work: () => Promise<Result>,
): Promise<Result> {
  const client = (await manager.queryRunner?.connect()) as WatchedClient;
  await manager.query('SET LOCAL idle_in_transaction_session_timeout = 0');
  client.isPatient = true;
  try {
    return await work();
  } finally {
    client.isPatient = false;
  }
}

/** Whether an error says that the database cannot be reached, and nothing about the query. */
export function isDatabaseOutage(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isDatabaseOutage(error.driverError);
  // TypeORM releases a transaction's connection when it breaks.
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (error instanceof pg.DatabaseError) return OUTAGE_CODES.test(error.code ?? '');
  return error instanceof Error && (socketErrors.has(error) || OUTAGE_MESSAGES.test(error.message));
}
