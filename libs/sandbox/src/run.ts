/** A file that a program is given. */
export interface SandboxFile {
  /** From the program's root, with forward slashes, as in `program/score.py` or `input/ref/gold.csv`. */
  path: string;
  bytes: Uint8Array;
  executable?: boolean;
}

/** One run of a program. It starts in `program`, and writes its results to `output`. */
export interface ProgramRun {
  /** A shell command. `root` is `/app` in a sandbox, and a temporary folder without one. */
  command: (root: string) => string;
  files: SandboxFile[];
  /** The names of the files in `output` to read afterwards. */
  outputs: string[];
  /** The name of the environment to run in. It is an error if there is none of that name. */
  environment?: string;
  /** A container image that the program was written for. It selects an environment if it is mapped to one. */
  image?: string;
}

export type Limit = 'time' | 'memory' | 'processes' | 'disk' | 'output';

export interface ProgramOutcome {
  /** Null if the program was killed. */
  exitCode: number | null;
  /** The limit that ended the run, and its value in words, such as "60 seconds". */
  exceeded?: { limit: Limit; value: string };
  /** The end of what it printed. It may quote the files that it was given. */
  stdout: string;
  stderr: string;
  /** Those of `outputs` that it wrote as regular files. */
  outputs: Map<string, Buffer>;
  /** Those of `outputs` that are a link, a folder or another special file, and so were not read. */
  irregular: string[];
  milliseconds: number;
}

/** Rejects with a `SandboxError` if the program could not be started, which is no fault of its input. */
export type Runner = (run: ProgramRun) => Promise<ProgramOutcome>;

/** This machine cannot run the program. The message names the cause and the remedy. */
export class SandboxError extends Error {
  constructor(
    readonly code: 'no-sandbox' | 'unknown-environment',
    message: string,
  ) {
    super(message);
    this.name = 'SandboxError';
  }
}
