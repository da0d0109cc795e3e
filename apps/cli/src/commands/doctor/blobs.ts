import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { blobsInUse, type BlobStorage, type BlobStore } from '@holdout/backend';
import { counted } from '@holdout/formats';
import type { DataSource } from 'typeorm';
import { failure, ok, skipped, type Verdict } from './examination.js';

const NAMED = 5;

export async function blobStore(storage: BlobStorage): Promise<Verdict> {
  // Stop here: the check would create these folders, perhaps owned by the wrong user.
  if (isAbsolute(storage.place) && !existsSync(join(storage.place, 'incoming')))
    return skipped(`Nothing has been written to ${storage.place} yet.`);
  await storage.check();
  return ok(`${storage.place} can be written.`);
}

export async function blobs(db: DataSource, store: BlobStore, deep: boolean): Promise<Verdict> {
  if ((await store.owner()) === 'another site') {
    return failure(
      'The blob store belongs to another site.',
      'Give each site its own folder or bucket.',
    );
  }
  const used = await blobsInUse(db.manager);
  const missing = new Set(used);
  const damaged: string[] = [];
  for await (const { name } of store.storage.list()) {
    if (!missing.delete(name) || !deep) continue;
    await store.verify(name).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') missing.add(name);
      else if (error.code === 'BLOB_DAMAGED') damaged.push(name);
      else throw error;
    });
  }
  // List the blobs in use again, since a purge may have deleted some during the check.
  const lost = missing.size > 0 ? [...(await blobsInUse(db.manager, [...missing]))] : [];
  const faults = Object.entries({ missing: lost, damaged })
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `${counted(names.length)} ${what} (${sample(names)})`);
  const all = `${counted(used.size, 'blob')} in use`;
  if (faults.length === 0) return ok(`${all}, none missing${deep ? ' or damaged' : ''}.`);
  const fix = 'Check that every process has the same blob store, or restore from a backup.';
  return failure(`Of ${all}: ${faults.join(', ')}.`, fix);
}

const sample = (names: string[]): string =>
  names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ', …' : '');
