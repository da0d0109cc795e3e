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
