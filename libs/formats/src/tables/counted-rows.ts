import { isOverBytes } from '../text/decode-text.js';
import type { DelimitedText } from './scanners.js';
import type { CountedRows } from './table.js';

const LINE_END = 0x0a;
const ZERO = 0x30;
const SLOT_BITS = 13;
/** The fast path gives up after this many hash probes, which takes thousands of distinct cells. */
const MOST_PROBES = 16;

/**
 * Reads the lines from `firstLine` on, if each is its position from 0, the delimiter and one cell,
 * and gives up at anything else. It makes no string for a row, which is where `plainScanner` spends
 * its time.
 */
export function readCountedRows(input: DelimitedText, firstLine: number): CountedRows | undefined {
  const { text, delimiter, limits } = input;
  if (/\d/.test(delimiter)) return undefined;
  // ASCII is written the same as Latin-1, which is only copied.
  const encoding = Buffer.byteLength(text) === text.length ? 'latin1' : 'utf8';
  const whole = Buffer.from(text.endsWith('\n') ? text : `${text}\n`, encoding);
  let start = 0;
  for (let line = 1; line < firstLine; line++) start = whole.indexOf(LINE_END, start) + 1;
  const bytes = whole.subarray(start);

  const cells = new DistinctCells(bytes);
  const of = new Uint16Array(Math.ceil(bytes.length / '0,\n'.length));
  const rows = scanRows(bytes, delimiter.charCodeAt(0), cells, of);
  if (rows < 0) return undefined;
  const spellings = cells.spellings();
  // U+FFFD may stand for something that UTF-8 cannot hold.
  const isDoubtful = (cell: string): boolean =>
    cell.includes('\uFFFD') || isOverBytes(cell, limits.fieldBytes);
  if ([String(rows), ...spellings].some(isDoubtful)) return undefined;
  return { spellings, of: of.subarray(0, rows) };
}

/** Fills `of`, and returns the number of rows, or -1. The last byte is a line end. */
function scanRows(bytes: Buffer, delimiter: number, cells: DistinctCells, of: Uint16Array): number {
  const { length } = bytes;
  // Most labels of large tasks are one character, and those need no search.
  const ofByte = new Int16Array(256).fill(-1);
  let row = 0;
  for (let at = 0, digits = 1, longerAt = 10; at < length; row++, at++) {
    if (row === longerAt) {
      digits++;
      longerAt *= 10;
    }
    let position = 0;
    for (const end = at + digits; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) return -1;
      position = (Math.imul(position, 10) + digit) | 0;
    }
    if (position !== row || bytes[at++] !== delimiter) return -1;

    const start = at;
    const known = ofByte[bytes[at]];
    if (known >= 0 && bytes[at + 1] === LINE_END) {
      of[row] = known;
      at++;
      continue;
    }
    let hash = 0;
    for (; bytes[at] !== LINE_END; at++) {
      if (bytes[at] === delimiter) return -1;
      hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
    }
    const place = cells.placeOf(start, at - start, hash >>> (32 - SLOT_BITS));
    if (place < 0) return -1;
    if (at === start + 1) ofByte[bytes[start]] = place;
    of[row] = place;
  }
  return row;
}

/** A hash table of stretches of `bytes`, numbered in the order in which they first come. */
class DistinctCells {
  private readonly places = new Int16Array(2 ** SLOT_BITS + MOST_PROBES).fill(-1);
  private readonly starts: number[] = [];
  private readonly lengths: number[] = [];

  constructor(private readonly bytes: Buffer) {}

  /** Returns the cell's number, or -1 if the table is too crowded. */
  placeOf(start: number, length: number, firstSlot: number): number {
    const { bytes, places, starts, lengths } = this;
    for (let slot = firstSlot; slot < firstSlot + MOST_PROBES; slot++) {
      const place = places[slot];
      if (place < 0) {
        starts.push(start);
        return (places[slot] = lengths.push(length) - 1);
      }
      if (lengths[place] !== length) continue;
      let same = 0;
      while (same < length && bytes[start + same] === bytes[starts[place] + same]) same++;
      if (same === length) return place;
    }
    return -1;
  }

  spellings(): string[] {
    return this.starts.map((start, place) =>
      this.bytes.toString('utf8', start, start + this.lengths[place]),
    );
  }
}
