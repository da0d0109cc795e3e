/** A file, wherever it lies: on disk, in an archive or in the blob store. */
export interface Source {
  /** The path as its owner knows it, with forward slashes. Messages show it. */
  name: string;
  read(): Promise<Buffer>;
}
