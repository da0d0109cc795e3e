const MIB = 1024 * 1024;

/** Bounds on one submission or test set. */
export interface Limits {
  uploadBytes: number;
  unpackedBytes: number;
  archiveMembers: number;
  seeds: number;
  fieldBytes: number;
  jsonDepth: number;
  /** Problems listed for one file; the rest are counted. */
  problemsPerFile: number;
  /** Set while one task's predictions are read. */
  file?: FileBounds;
}

/** The most that one file of predictions may hold, which follows from its task. */
export interface FileBounds {
  /** The task's size, for messages. */
  examples: number;
  rows: number;
  /** Of one line, or of one value in JSON. */
  lineBytes: number;
  bytes: number;
  /** Tells from a file's start that `bytes` does not hold for it. */
  mayBeLarger?: (start: Buffer, file: string) => boolean;
}

export const DEFAULT_LIMITS: Limits = {
  uploadBytes: 256 * MIB,
  unpackedBytes: 1024 * MIB,
  archiveMembers: 2000,
  seeds: 20,
  fieldBytes: MIB,
  jsonDepth: 64,
  problemsPerFile: 20,
};
