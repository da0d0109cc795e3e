import { statfsSync } from 'node:fs';

const MIB = 1024 * 1024;

/** Two segments of the write-ahead log. PGlite does not survive a failure to add one. */
export const ROOM_TO_WRITE = 32 * MIB;
/** An empty database, and room to use it. */
export const ROOM_TO_CREATE = 128 * MIB;

export class DiskFullError extends Error {
  constructor(folder: string, bytes = ROOM_TO_WRITE) {
    super(
      `The disk of the data folder ${folder} is full. The database needs ${bytes / MIB} MiB ` +
        'free to open. Nothing is lost. Make room, or copy the whole folder to another disk ' +
        'and name the copy in HOLDOUT_DATA. Delete nothing inside it.',
    );
  }
}

export function hasRoom(folder: string, bytes = ROOM_TO_WRITE): boolean {
  const { blocks, bavail, bsize } = statfsSync(folder);
  // Some file systems report no size at all.
  return blocks === 0 || bavail * bsize >= bytes;
}
