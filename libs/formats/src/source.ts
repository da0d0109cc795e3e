/**
 * Sees a file's content in order as it is unpacked, and stops that by throwing. `size` is the whole
 * content's, where that is known.
 */
export type Watch = (piece: Buffer, size?: number) => void;

/** A file, wherever it lies: on disk, in an archive or in the blob store. */
export interface Source {
  /** The path as its owner knows it, with forward slashes. Messages show it. */
  name: string;
  /** `watch` may be shown nothing, as when the file is small or is in memory already. */
  read(watch?: Watch): Promise<Buffer>;
}
