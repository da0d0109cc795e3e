import type { EntityManager, QueryRunner } from 'typeorm';
import type { BlobStore } from './blobs/index.js';

// A purge deletes each blob that no row refers to, and a blob is stored a moment before its row.
const BLOB_LOCK = 0x626c6f62;
const KEEP_LOCK = 0x6b656570;

/**
 * No blob is deleted until the returned function is called or the connection ends. A backup calls
 * it before it begins the transaction of its snapshot.
 */
export async function keepBlobs(runner: QueryRunner): Promise<() => Promise<void>> {
  await runner.query('SELECT pg_advisory_lock_shared($1)', [KEEP_LOCK]);
  return async () => {
    await runner.query('SELECT pg_advisory_unlock_shared($1)', [KEEP_LOCK]);
  };
}

/** Take it first in the transaction of a purge. */
export async function excludeNewBlobs(manager: EntityManager): Promise<void> {
  await manager.query('SELECT pg_advisory_xact_lock($1)', [BLOB_LOCK]);
}

/** Call it first in a transaction that will refer to these blobs. False if one is gone already. */
export async function holdBlobs(
  manager: EntityManager,
  store: BlobStore,
  blobs: string[],
): Promise<boolean> {
  await manager.query('SELECT pg_advisory_xact_lock_shared($1)', [BLOB_LOCK]);
  return !(await Promise.all(blobs.map((blob) => store.storage.has(blob)))).includes(false);
}
