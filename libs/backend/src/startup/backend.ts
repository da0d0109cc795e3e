import { access, constants, mkdir } from 'node:fs/promises';
import type { DataSource } from 'typeorm';
import type { BlobStore } from '../blobs/index.js';
import type { Config } from '../config/config.js';
import { loadDataKey } from './data-key.js';
import { createDataSource, type Connection } from '../database/data-source.js';
import { migrate } from '../database/migrate.js';
import { openDatabase } from '../database/open-database.js';
import { JobQueue } from '../jobs/job-queue.js';
import type { Log } from '../config/log.js';
import { openBlobs } from './open-blobs.js';
import { reasonOf, StartError } from '../config/start-error.js';

/** Everything that API and worker stand on, connected and migrated. */
export interface Backend {
  config: Config;
  log: Log;
  db: DataSource;
  dataKey: Buffer;
  blobs: BlobStore;
  queue: JobQueue;
  close(): Promise<void>;
}

export interface RunningApp {
  /** Where it listens, if it does. */
  url?: string;
  stop(): Promise<void>;
}

/** What the entry points of API and worker export. */
export interface ServerApp {
  start(backend: Backend): Promise<RunningApp>;
}

export async function prepareDataFolder({ dataFolder }: Config): Promise<void> {
  try {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 });
    await access(dataFolder, constants.W_OK);
  } catch (error) {
    throw new StartError(`HOLDOUT_DATA must be a folder that can be written: ${reasonOf(error)}`);
  }
}

/** `embedded` is the connection to use when no database is configured. */
export async function openBackend(
  config: Config,
  log: Log,
  embedded?: Connection,
): Promise<Backend> {
  const { db, connection, concerns } = embedded
    ? { db: await createDataSource(embedded).initialize(), connection: embedded, concerns: [] }
    : await openDatabase(config);
  for (const { detail, fix } of concerns) log.warn(`${detail} ${fix}`);
  try {
    await migrate(db);
    const dataKey = await loadDataKey(db, config);
    const blobs = await openBlobs(db, config, dataKey);
    const queue = await JobQueue.open(config, connection, log);
    const close = async (): Promise<void> => {
      await queue.close();
      await db.destroy();
    };
    return { config, log, db, dataKey, blobs, queue, close };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
