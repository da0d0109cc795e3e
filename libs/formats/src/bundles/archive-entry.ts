/** A file in an archive. */
export interface ArchiveEntry {
  /** As the archive spells it. */
  name: string;
  /** `read` gives exactly this many bytes, or fails. */
  size: number;
  /** `file` is the entry's name in messages. */
  read(file: string): Promise<Buffer>;
}
