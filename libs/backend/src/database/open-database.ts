import type { DataSource } from 'typeorm';
import type { Config } from '../config/config.js';
import { connectionTo } from './connection.js';
import { createDataSource, type Connection } from './data-source.js';
import { sharesSessions } from './pooler.js';
import { cannotConnect, UnfitDatabase, type Shortfall } from './remedies.js';
import {
  missingIdleLimit,
  readFacts,
  requireFit,
  requireUsualSettings,
  wrongEncoding,
  type DatabaseFacts,
} from './requirements.js';

export interface OpenDatabase {
  db: DataSource;
  /** What `db` connects with, for the queue. */
  connection: Connection;
  facts: DatabaseFacts;
  /** What the operator should mend, although the site can run. */
  concerns: Shortfall[];
}

const refuse = (error: unknown): never => {
  throw cannotConnect(error);
};

/** Connects to DATABASE_URL and checks nothing. A failure names its remedy. */
export const connectToServer = (connection: Connection): Promise<DataSource> =>
  createDataSource(connection).initialize().catch(refuse);

/** Connects to DATABASE_URL, and throws `UnfitDatabase` if no site can run on it. It writes nothing. */
export async function openDatabase(config: Config, connectMs?: number): Promise<OpenDatabase> {
  const connection = connectionTo(config.databaseUrl, config.leaseSeconds);
  if (connectMs) connection.connectionTimeoutMillis = connectMs;
  const hasQueue = !config.redisUrl;
  const isShared = await sharesSessions(connection).catch(refuse);
  if (isShared && hasQueue) {
    throw new UnfitDatabase({
      detail:
        'DATABASE_URL names a pooler in transaction mode, where the job queue cannot keep its ' +
        'search path or listen for jobs.',
      fix: 'Use a pool in session mode, connect to PostgreSQL itself, or set REDIS_URL.',
    });
  }
  if (isShared) connection.settings = {};

  const db = await connectToServer(connection);
  try {
    const facts = await readFacts(db);
    requireFit(facts, { hasQueue });
    const concerns = [wrongEncoding(facts)];
    if (isShared) {
      await requireUsualSettings(db, facts);
      concerns.push(await missingIdleLimit(db, facts, config.leaseSeconds));
    }
    return { db, connection, facts, concerns: concerns.filter((one) => one !== undefined) };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
