import type { Chunks } from './blob-storage.js';
import type { BlobStore, StoredFile } from './blob-store.js';

/** Each holds an open file, and with S3 a connection. */
const AT_ONCE = 16;

/**
 * Stores files that arrive one after another. The next is read while the store still works on those
 * before it, so that a distant store does not cost a round trip for each.
 */
export class FileBatch {
  private readonly files: Promise<StoredFile>[] = [];
  /** A write that failed stays here, so that the next `add` fails with it. */
  private readonly unfinished = new Set<Promise<StoredFile>>();

  private constructor(private readonly blobs: BlobStore) {}

  /** Returns the files that `fill` adds, in order, once all are stored. No write outlasts a failure. */
  static async store(
    blobs: BlobStore,
    fill: (batch: FileBatch) => Promise<void>,
  ): Promise<StoredFile[]> {
    const batch = new FileBatch(blobs);
    await fill(batch).finally(() => Promise.allSettled(batch.files));
    return Promise.all(batch.files);
  }

  /** Returns when `content` has been read, and there is room for another file. */
  async add(name: string, content: Chunks): Promise<void> {
    let markRead: () => void;
    const read = new Promise<void>((resolve) => (markRead = resolve));
    async function* watched(): AsyncGenerator<Buffer> {
      yield* content;
      markRead();
    }
    const file: Promise<StoredFile> = this.blobs.put(watched()).then((stored) => {
      this.unfinished.delete(file);
      return { name, ...stored };
    });
    this.files.push(file);
    this.unfinished.add(file);
    // The error comes out below or in `store`. Until then it must not count as unhandled.
    file.catch(() => {});
    await Promise.race([read, file]);
    const hasRoom = this.unfinished.size < AT_ONCE;
    await Promise.race([...this.unfinished, ...(hasRoom ? [read] : [])]);
  }
}
