import type { Problem } from '../problems/problem.js';

export interface CorpusFile {
  path: string;
  /** The size on disk, which is 0 for a pipe. */
  size: number;
}

/** A record of JSON Lines, or a stretch of a plain text file. */
export interface Passage {
  file: string;
  /** The line on which the passage starts. */
  line: number;
  text: string;
  /** Whether it continues the previous passage, perhaps in the middle of a word. */
  continues: boolean;
  /** For JSON Lines, the whole line with its other fields. */
  record?: string;
}

export interface CorpusSummary {
  files: number;
  /** The bytes read, after decompression. */
  bytes: number;
  lines: number;
  unreadableLines: number;
  /** The files that were skipped, or read only in part. */
  unreadableFiles: number;
  /** The first few problems of each kind. */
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
