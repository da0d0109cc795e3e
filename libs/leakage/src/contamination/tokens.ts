import { WordSplitter } from './words.js';

/** A stretch of `Tokens`. */
export interface Span {
  start: number;
  length: number;
  /** The number of words. It equals the number of tokens, unless the script has no spaces. */
  words: number;
}

/** The test sets' text, one token after another. */
export class Tokens {
  /** Each token's two hashes, side by side. */
  hashes = new Int32Array(1024);
  private count = 0;
  private words = 0;
  private readonly splitter = new WordSplitter((low, high, weight) => {
    if (2 * this.count === this.hashes.length) {
      const larger = new Int32Array(2 * this.hashes.length);
      larger.set(this.hashes);
      this.hashes = larger;
    }
    this.hashes[2 * this.count] = low;
    this.hashes[2 * this.count++ + 1] = high;
    this.words += weight;
  });

  add(text: string): Span {
    const start = this.count;
    this.words = 0;
    this.splitter.write(text);
    this.splitter.endWord();
    return { start, length: this.count - start, words: this.words };
  }
}
