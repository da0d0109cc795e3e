import type { Tokens } from './vocabulary.js';

/** Reference tokens in a strip. With 30, a sum of two columns and a carry fits a signed integer. */
const STRIP = 30;
const FULL = 2 ** STRIP - 1;

/**
 * Longest common subsequences, bit-parallel. Let L[i][j] be the length for the first i tokens of
 * the reference and the first j of the prediction. A column of L is held as bits, 0 where it rises
 * from one reference token to the next, and one addition gives the next column. The reference is
 * taken a strip at a time, and strips hand on only their carries, so the table is never stored.
 */
export class Subsequences {
  /** For each token, its positions in the current strip, as bits. */
  private masks = new Int32Array(1024);
  /** By prediction length: the current strip's part of that column. */
  private columns = new Int32Array(0);
  private carries = new Uint8Array(0);

  length(reference: Tokens, prediction: Tokens): number {
    const shared = sharedEnding(reference, prediction);
    const width = prediction.length - shared;
    const height = reference.length - shared;
    this.reserve(width);
    let length = shared;
    for (let top = 0; top < height; top += STRIP) {
      this.sweep(reference, top, Math.min(top + STRIP, height), prediction, width, this.carries);
      for (let rises = ~this.columns[width] & FULL; rises !== 0; rises &= rises - 1) length++;
    }
    return length;
  }

  /**
   * Adds to `used` the reference's positions in one longest common subsequence. Which one matters:
   * as rouge-score does, this walks back from both ends, takes equal tokens, and otherwise drops
   * the reference's token unless that shortens the subsequence.
   */
  mark(reference: Tokens, prediction: Tokens, used: Set<number>): void {
    /** Walks from (bottom, width) up to the row `top`, given the carries into it. Returns the column. */
    const walk = (top: number, bottom: number, width: number, carries: Uint8Array): number => {
      if (width === 0) return 0;
      if (bottom - top > STRIP) {
        // Halving keeps only a logarithmic number of rows of carries.
        const middle = top + STRIP * Math.ceil((bottom - top) / (2 * STRIP));
        const below = carries.slice(0, width);
        for (let from = top; from < middle; from += STRIP) {
          this.sweep(reference, from, from + STRIP, prediction, width, below);
        }
        return walk(top, middle, walk(middle, bottom, width, below), carries);
      }
      this.sweep(reference, top, bottom, prediction, width, carries);
      let j = width;
      for (let i = bottom - 1; i >= top && j > 0;) {
        if (reference[i] === prediction[j - 1]) {
          used.add(i--);
          j--;
        } else if (this.columns[j] & (1 << (i - top))) i--;
        else j--;
      }
      return j;
    };

    const shared = sharedEnding(reference, prediction);
    for (let i = reference.length - shared; i < reference.length; i++) used.add(i);
    this.reserve(prediction.length - shared);
    walk(0, reference.length - shared, prediction.length - shared, this.carries);
  }

  private reserve(width: number): void {
    if (this.columns.length <= width) {
      this.columns = new Int32Array(2 * width + 1);
      this.carries = new Uint8Array(2 * width);
    }
    this.carries.fill(0, 0, width);
  }

  /** Fills `columns` for one strip, and replaces the carries into it by those out of it. */
  private sweep(
    reference: Tokens,
    top: number,
    bottom: number,
    prediction: Tokens,
    width: number,
    carries: Uint8Array,
  ): void {
    for (let i = top; i < bottom; i++) {
      if (reference[i] >= this.masks.length) this.masks = new Int32Array(2 * reference[i]);
    }
    const { masks, columns } = this;
    for (let i = top; i < bottom; i++) masks[reference[i]] |= 1 << (i - top);
    let column = (columns[0] = FULL);
    for (let j = 0; j < width; j++) {
      const mask = prediction[j] < masks.length ? masks[prediction[j]] : 0;
      const sum = (column + (column & mask) + carries[j]) | 0;
      carries[j] = sum >> STRIP;
      column = columns[j + 1] = (sum | (column & ~mask)) & FULL;
    }
    for (let i = top; i < bottom; i++) masks[reference[i]] = 0;
  }
}

function sharedEnding(a: Tokens, b: Tokens): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a[a.length - 1 - length] === b[b.length - 1 - length]) length++;
  return length;
}
