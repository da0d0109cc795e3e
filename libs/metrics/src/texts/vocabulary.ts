import { UNKNOWN, WordTable } from './word-table.js';

/** A text with a number from 0 for each token. */
export type Tokens = readonly number[];

/** The number of the word that lies in `text` from `start` up to `end`. */
export type Numberer = (text: string, start: number, end: number) => number;

export const numberWords = (words: readonly string[], number: Numberer): Tokens =>
  words.map((word) => number(word, 0, word.length));

/** A `Map` has a largest size, and a submission may hold any number of different words. */
const MOST_CACHED = 2 ** 20;

/**
 * Numbers words, so that texts compare as integers. Words with one stem share a number, and so do
 * all that no reference has.
 */
export class Vocabulary {
  private readonly words = new WordTable();
  private readonly stems = new WordTable();

  constructor(private readonly stem?: (word: string) => string) {}

  /** For references. */
  readonly learn: Numberer = (text, start, end) =>
    this.words.get(text, start, end) || this.add(text.slice(start, end));

  /** For one run's predictions, which leave no trace in the vocabulary. */
  reader(): Numberer {
    const { words, stem } = this;
    if (!stem) return (text, start, end) => words.get(text, start, end);

    const cache = new Map<string, number>();
    const byStem = (word: string): number => {
      let number = cache.get(word);
      if (number !== undefined) return number;
      const own = stem(word);
      number = this.stems.get(own, 0, own.length);
      if (cache.size < MOST_CACHED) cache.set(word, number);
      return number;
    };
    return (text, start, end) => words.get(text, start, end) || byStem(text.slice(start, end));
  }

  private add(word: string): number {
    let number = this.words.size + 1;
    if (this.stem) {
      const stem = this.stem(word);
      const known = this.stems.get(stem, 0, stem.length);
      if (known === UNKNOWN) this.stems.add(stem, number);
      else number = known;
    }
    this.words.add(word, number);
    return number;
  }
}
