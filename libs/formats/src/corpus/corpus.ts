import type { Problem } from '../problem.js';

export interface CorpusFile {
  path: string;
  /** On disk. A pipe has 0. */
  size: number;
}

/** A record of JSON Lines, or a stretch of a plain text file. */
export interface Passage {
  file: string;
  /** Where it starts. */
  line: number;
  text: string;
  /** It goes on from the passage before, perhaps in the middle of a word. */
  continues: boolean;
  /** Of JSON Lines only: the whole line, with its other fields. */
  record?: string;
}

export interface CorpusSummary {
  files: number;
  /** After decompression. */
  bytes: number;
  lines: number;
  unreadableLines: number;
  /** Skipped, or read only in part. */
  unreadableFiles: number;
  /** The first few of each kind. */
  problems: Problem[];
}

/** Takes one file's content in chunks of any size. */
export interface ChunkReader {
  write(chunk: Buffer): void;
  end(): void;
}

/** Where the reader of one file sends what it finds. */
export interface FileOutput {
  passage(passage: Omit<Passage, 'file'>, readable: boolean): void;
  /** The message is made only if it is kept, since every line may be bad. */
  badLine(code: string, line: number, message: () => string): void;
  done(lines: number): void;
}

export const LINE_FEED = 0x0a;
