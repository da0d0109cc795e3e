import type { DataSource } from 'typeorm';
import { deleteUnused } from './blob-lock.js';
import { blobsInUse } from './blobs-in-use.js';
import type { BlobStore } from '../blobs/index.js';

const BATCH = 32;

interface Collection {
  /** Blobs stored at or after this time are kept. */
  before?: Date;
  /** Blobs known to be this site's, which go even if they are damaged. */
  ours?: Set<string>;
  signal?: AbortSignal;
}

/**
 * Deletes the blobs that no row refers to. The store is listed under no lock. Returns how many
 * went, or null if a backup put an end to it.
 */
export async function collectBlobs(
  db: DataSource,
  blobs: BlobStore,
  collection: Collection,
): Promise<number | null> {
  if ((await blobs.owner()) !== 'this site') {
    throw new Error(`${blobs.storage.place} is not marked as this site's, so nothing is deleted`);
  }
  let total = 0;
  for await (const batch of unused(db, blobs, collection)) {
    const deleted = await deleteUnused(db, blobs, batch, collection.before);
    if (deleted === null) return null;
    total += deleted;
  }
  return total;
}

async function* unused(
  db: DataSource,
  blobs: BlobStore,
  { before, ours, signal }: Collection,
): AsyncGenerator<string[]> {
  const used = await blobsInUse(db.manager);
  const batch: string[] = [];
  for await (const { name, modifiedAt } of blobs.storage.list()) {
    if (signal?.aborted) return;
    if (used.has(name) || (before && modifiedAt >= before)) continue;
    if (ours?.has(name) || (await opens(blobs, name))) batch.push(name);
    if (batch.length === BATCH) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}

/** A blob that our key cannot decrypt may be another site's, whatever the store's marker says. */
async function opens(blobs: BlobStore, name: string): Promise<boolean> {
  try {
    await blobs.verify(name);
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'BLOB_DAMAGED' || code === 'ENOENT') return false;
    throw error;
  }
}
