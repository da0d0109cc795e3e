import type { DataSource, EntityManager } from 'typeorm';
import { blobsInUse } from './blobs-in-use.js';
import type { BlobStore } from '../blobs/index.js';
import { prepareLongTransaction } from '../database/settings.js';
import { keepingAlive } from '../database/keep-alive.js';

// A blob is stored a moment before its row, and must not be deleted as unused in between. There is
// one lock for each first byte of a name, so a deletion holds up few uploads, and a large upload
// takes few locks.
const BLOB_LOCK = 0x626c6f62;
const DELETE_LOCK = 0x64656c65;
const KEEP_LOCK = 0x6b656570;

/** How many calls to the store are made at once. Locks are held until the last has answered. */
const AT_ONCE = 32;

/** Calls the store for each blob. It fails only when no call is left running outside the locks. */
async function forEachBlob<Result>(
  manager: EntityManager,
  blobs: string[],
  call: (blob: string) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < blobs.length; start += AT_ONCE) {
    const calls = blobs.slice(start, start + AT_ONCE).map(call);
    await keepingAlive(manager, Promise.allSettled(calls));
    results.push(...(await Promise.all(calls)));
    // Fails if the connection, and with it the locks, went while the store was answering.
    await manager.query('SELECT');
  }
  return results;
}

/** Everyone takes the locks in the same order, which rules out deadlock. */
async function lockBlobs(manager: EntityManager, lock: string, blobs: string[]): Promise<void> {
  const keys = [...new Set(blobs.map((blob) => parseInt(blob.slice(0, 2), 16)))];
  keys.sort((a, b) => a - b);
  await manager.query(`SELECT ${lock}($1, key) FROM unnest($2::int[]) key`, [BLOB_LOCK, keys]);
}

/** Call it first in a transaction that will refer to these blobs. False if one is gone already. */
export async function holdBlobs(
  manager: EntityManager,
  store: BlobStore,
  blobs: string[],
): Promise<boolean> {
  await lockBlobs(manager, 'pg_advisory_xact_lock_shared', blobs);
  const found = await forEachBlob(manager, [...new Set(blobs)], (blob) => store.storage.has(blob));
  return found.every(Boolean);
}

/**
 * No blob is deleted until the returned function is called or the connection ends. The lock belongs
 * to a transaction of its own, since a pooler would keep a session's lock after we have gone.
 */
export async function keepBlobs(db: DataSource): Promise<() => Promise<void>> {
  const runner = db.createQueryRunner();
  // At this level an idle transaction has no snapshot, so it does not hold up VACUUM.
  await runner.startTransaction('READ COMMITTED');
  await prepareLongTransaction(runner);
  await runner.query(`SELECT pg_advisory_xact_lock_shared(${KEEP_LOCK})`);
  return async () => {
    // A connection that broke has been released, and has lost its lock.
    if (runner.isReleased) return;
    await runner.rollbackTransaction();
    await runner.release();
  };
}

/**
 * Deletes those of these blobs that no row refers to and that were last stored before `before`, if
 * given. Returns how many, or null if a backup keeps them.
 */
export function deleteUnused(
  db: DataSource,
  { storage }: BlobStore,
  blobs: string[],
  before?: Date,
): Promise<number | null> {
  return db.transaction('READ COMMITTED', async (manager) => {
    await manager.query(`SET LOCAL lock_timeout = '10s'`);
    // One deleter at a time, so that only a backup can have the next lock.
    await manager.query('SELECT pg_advisory_xact_lock($1)', [DELETE_LOCK]);
    const [{ free }] = await manager.query<{ free: boolean }[]>(
      'SELECT pg_try_advisory_xact_lock($1) AS free',
      [KEEP_LOCK],
    );
    if (!free) return null;
    await lockBlobs(manager, 'pg_advisory_xact_lock', blobs);
    const used = await blobsInUse(manager, blobs);
    const unused = blobs.filter((blob) => !used.has(blob));
    const stored = await forEachBlob(manager, unused, (blob) => storage.stat(blob));
    const old = stored.flatMap((one) =>
      one && (!before || one.modifiedAt < before) ? one.name : [],
    );
    await forEachBlob(manager, old, (blob) => storage.delete(blob));
    return old.length;
  });
}
