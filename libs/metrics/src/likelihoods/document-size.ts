import { WHITESPACE } from '../whitespace.js';
import type { DocumentSize } from './data.js';

const GAP = new RegExp(`[${WHITESPACE}]+`, 'g');

/**
 * Words and UTF-8 bytes as lm-evaluation-harness counts them. Its words are the pieces between runs
 * of whitespace, empty ones too: whitespace at either end adds a word, and an empty text has one.
 */
export function documentSize(text: string): DocumentSize {
  let bytes = 0;
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0;
    bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
  }
  return { words: 1 + (text.match(GAP)?.length ?? 0), bytes };
}
