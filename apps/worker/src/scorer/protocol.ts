import type { StorageConfig } from '@holdout/backend/blobs';
import type { Limits, Problem } from '@holdout/formats';
import type { Operations } from './operations.js';
import type { ProgramSettings } from './programs.js';

/** The first message to a scorer. Keys travel here, and not in arguments or environment. */
export interface Setup {
  storage: StorageConfig;
  dataKey: Buffer;
  limits: Limits;
  memoryBytes: number;
  programs: ProgramSettings;
  /** The worker's PATH, on which its probe found bubblewrap. No program inherits it. */
  searchPath: string | undefined;
}

export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

export interface Request {
  name: OperationName;
  input: unknown;
}

export type Reply = { output: unknown } | { problems: Problem[] } | { fault: string };

/** A scorer sends this before and after each run of a program. */
export interface Waiting {
  waitsForProgram: boolean;
}

/** Written to standard error by V8, and by the watchdog, just before the process dies. */
export const OUT_OF_MEMORY = 'out of memory';
