import type { DataSource } from 'typeorm';
import { blobsInUse } from '../retention/blobs-in-use.js';
import { BlobStore, openStorage, StorageError } from '../blobs/index.js';
import type { Config } from '../config/config.js';
import { Site } from '../entities/index.js';
import { StartError } from '../config/start-error.js';

const START_TIMEOUT_MS = 15_000;
const SAMPLE = 20;
const SETTINGS = 'HOLDOUT_DATA, or HOLDOUT_S3_BUCKET and HOLDOUT_S3_PREFIX';

/** Opens the configured store, and checks that it is this site's. A new site claims it. */
export async function openBlobs(
  db: DataSource,
  config: Config,
  dataKey: Buffer,
): Promise<BlobStore> {
  const blobs = new BlobStore(await openStorage(config), dataKey);
  try {
    await blobs.storage.check(START_TIMEOUT_MS).catch((error: unknown) => {
      // A full store still serves its site, and a purge can make room.
      if (!(error instanceof StorageError && error.code === 'STORE_FULL')) throw error;
    });
    await claim(db, blobs);
    return blobs;
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
    throw new StartError(`Cannot keep blobs in ${blobs.storage.place}: ${error.message}`);
  }
}

async function claim(db: DataSource, blobs: BlobStore): Promise<void> {
  const { place } = blobs.storage;
  // Read the two marks in the reverse order of their writing, in case two processes start together.
  const { hasStore } = await db.manager.findOneByOrFail(Site, { id: 1 });
  const owner = await blobs.owner();
  if (owner === 'another site') {
    throw new StartError(
      `${place} holds the blobs of another site than this database's. Check DATABASE_URL, or ` +
        `give this site a store of its own with ${SETTINGS}.`,
    );
  }
  if (owner === 'nobody') {
    if (!(await mayBeMarked(db, blobs, hasStore))) {
      throw new StartError(
        `This site's blobs are not in ${place}. Give every process the same store, with ` +
          `${SETTINGS}. To move a store, copy all that is in it, with the file named "site".`,
      );
    }
    await blobs.mark();
  }
  if (!hasStore) await db.manager.update(Site, 1, { hasStore: true });
}

/** A store without a marker will do if it has the site's blobs, or is the site's first. */
async function mayBeMarked(db: DataSource, blobs: BlobStore, hasStore: boolean): Promise<boolean> {
  const sample = [...(await blobsInUse(db.manager))].slice(0, SAMPLE);
  for (const blob of sample) if (!(await blobs.storage.has(blob))) return false;
  return sample.length > 0 || !hasStore;
}
