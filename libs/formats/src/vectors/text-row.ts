import { parseNumber } from '../text/numbers.js';
import { SPACE, WordDecoder } from './vectors.js';

const [TAB, RETURN, MINUS, POINT, ZERO] = [0x09, 0x0d, 0x2d, 0x2e, 0x30];
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const isGap = (byte: number): boolean => byte === SPACE || byte === TAB || byte === RETURN;

/**
 * Reads lines of a word and its values. It works on bytes, because a vector file is often longer
 * than a string can be, and holds a hundred million numbers.
 */
export class TextRow {
  readonly decoder = new WordDecoder();
  word = '';
  /** How many fields follow the word. */
  count = 0;
  /** Whether they are all finite numbers. */
  isNumeric = true;
  /** The end of the field that was last read. */
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  /** Reads the bytes from `start` to `end`, and writes as many values as `into` has room for. */
  read(start: number, end: number, into: Float32Array): void {
    const { bytes } = this;
    let wordEnd = start;
    while (wordEnd < end && !isGap(bytes[wordEnd])) wordEnd++;
    let wordStart = start;
    let count = 0;
    let isNumeric = true;
    for (let at = wordEnd; at < end; at++) {
      if (isGap(bytes[at])) continue;
      const value = Math.fround(this.number(at, end));
      if (count === 0 && Number.isNaN(value)) {
        // GloVe's largest file has words with spaces in them.
        if (wordEnd === wordStart) wordStart = at;
        wordEnd = this.at;
      } else {
        if (count < into.length) into[count] = value;
        isNumeric &&= Number.isFinite(value);
        count++;
      }
      at = this.at;
    }
    this.word = this.decoder.decode(bytes.subarray(wordStart, wordEnd));
    this.count = count;
    this.isNumeric = isNumeric;
  }

  /** Plain decimals take a fast path, which is exact to far beyond single precision. */
  private number(start: number, end: number): number {
    const { bytes } = this;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let digits = 0;
    let point = -1;
    let at = first;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
      else if (bytes[at] === POINT && point < 0) point = at;
      else break;
    }
    const length = at - first - (point < 0 ? 0 : 1);
    if ((at === end || isGap(bytes[at])) && length > 0 && length < POWERS_OF_TEN.length) {
      this.at = at;
      return (first > start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : at - point - 1];
    }
    while (at < end && !isGap(bytes[at])) at++;
    this.at = at;
    return parseNumber(bytes.toString('utf8', start, at), true);
  }
}
