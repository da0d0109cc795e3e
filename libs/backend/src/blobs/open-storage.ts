import { join } from 'node:path';
import type { Config } from '../config.js';
import type { BlobStorage } from './blob-storage.js';
import { DiskStorage } from './disk-storage.js';

export type StorageConfig = Pick<Config, 'dataFolder'>;

/** It touches nothing yet: `check` tells whether the store works. */
export function openStorage({ dataFolder }: StorageConfig): Promise<BlobStorage> {
  return Promise.resolve(new DiskStorage(join(dataFolder, 'blobs')));
}
