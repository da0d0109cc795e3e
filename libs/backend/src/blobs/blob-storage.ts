/** The one stored file that is not a blob. It says whose the store is. */
export const MARKER = 'site';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

export interface StoredBlob {
  name: string;
  /** The size as stored, which is after encryption. */
  bytes: number;
  modifiedAt: Date;
}

/** The store is full, or cannot be reached or written. Its message holds no key. */
export class StorageError extends Error {
  constructor(
    readonly code: 'STORE_FULL' | 'STORE_UNAVAILABLE',
    message: string,
  ) {
    super(message);
  }
}

/** Where blobs are kept, as encrypted bytes. It needs no key. */
export abstract class BlobStorage {
  /** The folder or bucket, for messages. */
  abstract readonly place: string;

  /** Fails with the code ENOENT if there is no such blob. */
  abstract read(name: string): AsyncIterable<Buffer>;

  /**
   * Stores all of `content` durably, or nothing. An error of `content` comes out unchanged.
   * A function is asked for the name after the last chunk.
   */
  abstract write(name: string | (() => string), content: Chunks): Promise<void>;

  abstract stat(name: string): Promise<StoredBlob | undefined>;

  abstract list(): AsyncIterable<StoredBlob>;

  abstract delete(name: string): Promise<void>;

  /** Removes what writers that died before this time have left. */
  abstract deleteUnfinished(before: Date): Promise<void>;

  /** Rejects if the store cannot be written, or not reached in `ms`, by default a few seconds. */
  abstract check(ms?: number): Promise<void>;

  async has(name: string): Promise<boolean> {
    return (await this.stat(name)) !== undefined;
  }

  async size(name: string): Promise<number> {
    const found = await this.stat(name);
    if (!found) throw missing(name);
    return found.bytes;
  }
}

export const isBlobName = (name: string): boolean => /^[\da-f]{64}$/.test(name);

/** A blob's path is the same in a folder and in a bucket, so that a plain copy moves a store. */
export function pathOf(name: string): string {
  if (name === MARKER) return name;
  if (!isBlobName(name)) throw new Error('Not the name of a blob');
  return `${name.slice(0, 2)}/${name}`;
}

export const missing = (name: string): Error =>
  Object.assign(new Error(`Blob ${name} is missing`), { code: 'ENOENT' });
