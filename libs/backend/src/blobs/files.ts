import { randomUUID } from 'node:crypto';
import { mkdir, open, rm, statfs, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { StorageError, type Chunks } from './blob-storage.js';

export function diskFailed(error: unknown): never {
  const { code, message } = error as NodeJS.ErrnoException;
  const isFull = code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG';
  throw new StorageError(isFull ? 'STORE_FULL' : 'STORE_UNAVAILABLE', message);
}

export function unlessMissing(error: unknown): undefined {
  return (error as NodeJS.ErrnoException).code === 'ENOENT' ? undefined : diskFailed(error);
}

/** Calls `use` with a new file in `folder`, and removes it afterwards unless it was moved. */
export async function withNewFile(
  folder: string,
  use: (file: FileHandle, path: string) => Promise<void>,
): Promise<void> {
  const path = join(folder, randomUUID());
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(diskFailed);
  const file = await open(path, 'wx+', 0o600).catch(diskFailed);
  try {
    await use(file, path);
  } finally {
    await file.close().finally(() => rm(path, { force: true }));
  }
}

/** Fails unless the folder's disk has this much free. Some file systems report no size at all. */
export async function requireSpare(folder: string, spareBytes: number): Promise<void> {
  const { blocks, bavail, bsize } = await statfs(folder).catch(diskFailed);
  if (blocks === 0 || bavail * bsize >= spareBytes) return;
  const kept = `The last ${spareBytes / 2 ** 20} MiB are kept for the database`;
  throw new StorageError('STORE_FULL', `The disk of ${folder} is full. ${kept}. Make room.`);
}

export function checkFolder(folder: string, spareBytes: number): Promise<void> {
  return withNewFile(folder, async (file) => {
    await requireSpare(folder, spareBytes);
    await append(file, [Buffer.alloc(4096)]);
  });
}

export async function append(file: FileHandle, content: Chunks): Promise<void> {
  for await (const chunk of content) await file.writeFile(chunk).catch(diskFailed);
}
