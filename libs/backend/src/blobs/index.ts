export { BlobStorage, isBlobName, StorageError, type StoredBlob } from './blob-storage.js';
export * from './blob-store.js';
export * from './file-batch.js';
export * from './open-storage.js';
