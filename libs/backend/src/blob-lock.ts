import type { EntityManager } from 'typeorm';
import type { BlobStore } from './blobs/index.js';

// A purge deletes each blob that no row refers to, and a blob is stored a moment before its row.
const BLOB_LOCK = 0x626c6f62;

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
  return !(await Promise.all(blobs.map((blob) => store.has(blob)))).includes(false);
}
