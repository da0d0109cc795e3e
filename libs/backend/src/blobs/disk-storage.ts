import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  BlobStorage,
  isBlobName,
  missing,
  pathOf,
  type Chunks,
  type StoredBlob,
} from './blob-storage.js';
import {
  append,
  checkFolder,
  diskFailed,
  requireSpare,
  unlessMissing,
  withNewFile,
} from './files.js';

const READ_STEP = 1024 * 1024;

export class DiskStorage extends BlobStorage {
  private readonly incoming: string;

  constructor(
    readonly place: string,
    private readonly spareBytes = 0,
  ) {
    super();
    this.incoming = join(place, 'incoming');
  }

  async *read(name: string): AsyncGenerator<Buffer> {
    const file = await open(this.fileOf(name)).catch(unlessMissing);
    if (!file) throw missing(name);
    const { size } = await file.stat();
    yield* file.createReadStream({ highWaterMark: Math.min(size + 1, READ_STEP) });
  }

  write(name: string | (() => string), content: Chunks): Promise<void> {
    return withNewFile(this.incoming, async (file, unfinished) => {
      await append(file, content);
      await file.sync().catch(diskFailed);
      await requireSpare(this.incoming, this.spareBytes);
      const path = this.fileOf(typeof name === 'string' ? name : name());
      await moveDurably(unfinished, path).catch(diskFailed);
    });
  }

  async stat(name: string): Promise<StoredBlob | undefined> {
    const found = await stat(this.fileOf(name)).catch(unlessMissing);
    return found && { name, bytes: found.size, modifiedAt: found.mtime };
  }

  async *list(): AsyncGenerator<StoredBlob> {
    for (const part of await namesIn(this.place)) {
      if (!/^[\da-f]{2}$/.test(part)) continue;
      for (const name of await namesIn(join(this.place, part))) {
        const found = isBlobName(name) && (await this.stat(name));
        if (found) yield found;
      }
    }
  }

  async delete(name: string): Promise<void> {
    await rm(this.fileOf(name), { force: true }).catch(diskFailed);
  }

  async deleteUnfinished(before: Date): Promise<void> {
    for (const name of await namesIn(this.incoming)) {
      const path = join(this.incoming, name);
      const found = await stat(path).catch(unlessMissing);
      if (found && found.mtime < before) await rm(path, { force: true });
    }
  }

  check(): Promise<void> {
    return checkFolder(this.incoming, this.spareBytes);
  }

  private fileOf(name: string): string {
    return join(this.place, pathOf(name));
  }
}

const namesIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder).catch(unlessMissing)) ?? [];

async function moveDurably(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  await rename(from, to);
  if (process.platform === 'win32') return;
  const folder = await open(dirname(to));
  await folder.sync().finally(() => folder.close());
}
