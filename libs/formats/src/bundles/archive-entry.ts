import type { Watch } from '../source.js';

/** A file in an archive. */
export interface ArchiveEntry {
  /** The path as the archive spells it. */
  name: string;
  /** The most bytes that `read` will unpack. It is 0 if the archive is unpacked already. */
  cost: number;
  executable: boolean;
  /** `file` is the entry's name in messages. */
  read(file: string, watch?: Watch): Promise<Buffer>;
}

/** Whether a Unix file mode lets the owner run the file. */
export const isExecutable = (mode: number): boolean => (mode & 0o100) !== 0;
