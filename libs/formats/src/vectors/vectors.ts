import { isUtf8 } from 'node:buffer';
import type { Limits } from '../limits.js';
import type { Problem } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import { encodingAssumed } from '../text/check-encoding.js';
import { decode } from '../text/encoding.js';

export interface WordVectors {
  /** The words in the file's order, each once. */
  words: string[];
  dimensions: number;
  /** Word i has the `dimensions` values from `i * dimensions` on. */
  values: Float32Array;
  /** The file has more words than were asked for. */
  isCut: boolean;
  warnings: Problem[];
}

/** A file's rows, and what its first lines say of them. */
export interface VectorRows {
  file: string;
  bytes: Buffer;
  /** The first byte below any header. */
  start: number;
  dimensions: number;
  /** The header's number of words, if there is a header. */
  declared: number | undefined;
  /** Reading stops after this many words. */
  wanted: number;
  limits: Limits;
}

/** Decodes each word alone, since word2vec cuts long words off in the middle of a character. */
export class WordDecoder {
  private assumed = 0;

  decode(spelling: Buffer): string {
    if (isUtf8(spelling)) return decode(spelling, 'utf-8');
    this.assumed++;
    return decode(spelling);
  }

  warnings(file: string): Problem[] {
    if (this.assumed === 0) return [];
    const subject = `${counted(this.assumed, 'word')} of this file ${this.assumed === 1 ? 'is' : 'are'}`;
    return [encodingAssumed(file, subject)];
  }
}

export const LINE_FEED = 0x0a;
export const SPACE = 0x20;

/** The position of the next line feed, or else of the end. */
export function lineEnd(bytes: Buffer, from: number): number {
  const at = bytes.indexOf(LINE_FEED, from);
  return at < 0 ? bytes.length : at;
}
