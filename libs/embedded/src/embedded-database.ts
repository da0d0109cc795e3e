import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { DiskFullError, hasRoom, ROOM_TO_CREATE, ROOM_TO_WRITE } from './disk-room.js';
import { lockFolder } from './folder-lock.js';
import { InProcessSocket } from './in-process-socket.js';
import { SharedBackend } from './shared-backend.js';

const VACUUM_EVERY_MS = 10 * 60_000;

export interface EmbeddedDatabase {
  /** Options for any `pg` client or pool in this process. */
  connection: pg.PoolConfig;
  close(): Promise<void>;
}

/** Opens or creates the database in a data folder, which no other process may then use. */
export async function openEmbeddedDatabase(
  dataFolder: string,
  onError: (error: unknown) => void,
): Promise<EmbeddedDatabase> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  const folder = join(dataFolder, 'database');
  const unlock = await lockFolder(dataFolder).catch((error: unknown) => {
    throw (error as NodeJS.ErrnoException).code === 'ENOSPC'
      ? new DiskFullError(dataFolder)
      : error;
  });
  const pglite = await openOrCreate(folder).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });
  const backend = new SharedBackend(pglite, () => hasRoom(dataFolder));
  const connection: pg.PoolConfig = {
    user: 'postgres',
    ssl: false,
    stream: () => new InProcessSocket(backend),
  };
  const upkeep = setInterval(() => {
    if (hasRoom(dataFolder)) vacuum(connection).catch(onError);
  }, VACUUM_EVERY_MS).unref();
  return {
    connection,
    async close() {
      clearInterval(upkeep);
      // Closing writes a checkpoint. Without one, the next start replays the log, as after a kill.
      if (hasRoom(dataFolder)) await pglite.close();
      await unlock();
    },
  };
}

async function openOrCreate(folder: string): Promise<PGlite> {
  const needed = existsSync(folder) ? ROOM_TO_WRITE : ROOM_TO_CREATE;
  if (!hasRoom(dirname(folder), needed)) throw new DiskFullError(dirname(folder), needed);
  if (!existsSync(folder)) {
    // Build it in another folder and rename that, so that an interrupted start leaves no half database.
    const unfinished = `${folder}.new`;
    await rm(unfinished, { recursive: true, force: true });
    await mkdir(unfinished, { mode: 0o700 });
    await (await PGlite.create(unfinished)).close();
    await rename(unfinished, folder);
  }
  return PGlite.create(folder);
}

/** PGlite has neither autovacuum nor a checkpointer. */
async function vacuum(connection: pg.PoolConfig): Promise<void> {
  const client = new pg.Client(connection);
  await client.connect();
  try {
    await client.query('VACUUM (ANALYZE)');
    await client.query('CHECKPOINT');
  } finally {
    await client.end();
  }
}
