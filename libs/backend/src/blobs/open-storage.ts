import { join } from 'node:path';
import type { Config } from '../config/config.js';
import type { BlobStorage } from './blob-storage.js';
import { DiskStorage } from './disk-storage.js';

export type StorageConfig = Pick<Config, 'dataFolder' | 's3' | 'spareBytes'>;

/** Opening touches nothing: `check` tells whether the store works. */
export async function openStorage({
  dataFolder,
  s3,
  spareBytes,
}: StorageConfig): Promise<BlobStorage> {
  if (!s3) return new DiskStorage(join(dataFolder, 'blobs'), spareBytes);
  const { S3Storage } = await import('./s3-storage.js');
  return new S3Storage(s3, join(dataFolder, 'spool'), spareBytes);
}
