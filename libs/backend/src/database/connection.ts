import type { Socket } from 'node:net';
import pg from 'pg';
import { QueryFailedError, QueryRunnerAlreadyReleasedError, type EntityManager } from 'typeorm';
import { DEFAULT_LEASE_SECONDS } from '../config/config.js';
import type { Connection } from './data-source.js';
import {
  applySettings,
  prepareLongTransaction,
  USUAL_SETTINGS,
  type Settings,
} from './settings.js';

const CONNECT_MS = 15_000;
/** Longer than any lease, so that waiting for a frozen process's lock is not taken for an outage. */
const SILENCE_MS = 45_000;

/** The SQLSTATE of a write to a server that has become a replica, or that its provider has locked. */
const READ_ONLY = '25006';
/** SQLSTATEs: connection exceptions, too many connections, shutting down or starting, and idle. */
const OUTAGE_CODES = /^(08...|53300|57P0[123]|25P03)$/;
/** `pg` gives these no code. */
const OUTAGE_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/;

const connectionErrors = new WeakSet<Error>();

/** Hangs up when a query gets no answer. `query_timeout` would put the connection back in the pool. */
class WatchedClient extends pg.Client {
  declare readyForQuery?: boolean;
  isPatient = false;
  private readonly settings: Settings;

  constructor(config: Connection & { silenceMs?: number } = {}) {
    super(config);
    this.settings = config.settings ?? {};
    // The errors of both the socket and the TLS stream over it come through here.
    this.connection.prependListener('error', (error: Error) => connectionErrors.add(error));
    const socket = this.connection.stream as Socket;
    socket.setTimeout(config.silenceMs ?? SILENCE_MS).on('timeout', () => {
      if (!this.readyForQuery && !this.isPatient) this.hangUp('the database is silent');
    });
    this.connection.on('errorMessage', ({ code }: pg.DatabaseError) => {
      // After a failover, only a new connection finds the new primary.
      if (code === READ_ONLY) this.hangUp('the database is read-only');
    });
    // The running query gets the error too. Without a listener, the event would end the process.
    this.on('error', () => {});
  }

  private hangUp(reason: string): void {
    this.connection.stream.destroy(new Error(`Connection terminated: ${reason}`));
  }

  /** Start-up parameters would save this query, but PgBouncer refuses them, and a URL replaces them. */
  async prepareSession(): Promise<void> {
    if (Object.keys(this.settings).length > 0) await applySettings(this, this.settings, 'session');
  }
}

/**
 * `pg` verifies the certificate and the host name in these modes, and warns that its next version
 * will not. Saying `verify-full` keeps the check, and spares the log the warning.
 */
const withFullVerification = (url: string): string =>
  /[?&]uselibpqcompat=true\b/.test(url)
    ? url
    : url.replace(/([?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, '$1verify-full');

/** The options for a PostgreSQL server, with no limit on a query's time and nothing set for the session. */
export const plainConnectionTo = (url: string | undefined): Connection => ({
  connectionString: url && withFullVerification(url),
  connectionTimeoutMillis: CONNECT_MS,
  keepAlive: true,
});

/** The options for a PostgreSQL server, with which no call and no lock is held for ever. */
export const connectionTo = (
  url: string | undefined,
  leaseSeconds = DEFAULT_LEASE_SECONDS,
): Connection => ({
  ...plainConnectionTo(url),
  settings: {
    ...USUAL_SETTINGS,
    // PostgreSQL ends a transaction that is left open this long, which frees a frozen process's locks.
    idle_in_transaction_session_timeout: `${leaseSeconds}s`,
  },
  Client: WatchedClient,
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it
  onConnect: (client) => (client as WatchedClient).prepareSession(),
});

/** For work in a transaction that may rightly run or pause for long, such as a migration. */
export async function withoutTimeouts<Result>(
  manager: EntityManager,
  work: () => Promise<Result>,
): Promise<Result> {
  const client = (await manager.queryRunner?.connect()) as WatchedClient;
  await prepareLongTransaction(manager);
  client.isPatient = true;
  try {
    return await work();
  } finally {
    client.isPatient = false;
  }
}

/** Whether the database refused a write for lack of room on its disk. */
export const isDatabaseFull = (error: unknown): boolean =>
  error instanceof QueryFailedError && (error.driverError as pg.DatabaseError).code === '53100';

/** Whether an error says that the database cannot be reached, and nothing about the query. */
export function isDatabaseOutage(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isDatabaseOutage(error.driverError);
  // TypeORM releases a transaction's connection when it breaks.
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (error instanceof pg.DatabaseError) {
    return error.code === READ_ONLY || OUTAGE_CODES.test(error.code ?? '');
  }
  return (
    error instanceof Error && (connectionErrors.has(error) || OUTAGE_MESSAGES.test(error.message))
  );
}
