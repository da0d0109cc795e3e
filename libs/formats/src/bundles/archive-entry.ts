/** A file in an archive. */
export interface ArchiveEntry {
  /** As the archive spells it. */
  name: string;
  /** The most that `read` will unpack: nothing, for an archive that is unpacked already. */
  cost: number;
  /** `file` is the entry's name in messages. */
  read(file: string): Promise<Buffer>;
}
