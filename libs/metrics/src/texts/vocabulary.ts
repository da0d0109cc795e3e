import { Characters } from './characters.js';
import { UNKNOWN, WordTable } from './word-table.js';

/** A text with a number from 0 for each token. */
export type Tokens = readonly number[];

/** The number of the word that lies from `start` up to `end`. */
export type Numberer = (characters: Characters, start: number, end: number) => number;

const oneWord = new Characters();

export const numberWords = (words: readonly string[], number: Numberer): Tokens =>
  words.map((word) => number(oneWord.load(word), 0, word.length));

/** The tokens that a tokeniser finds in a text, as text. */
export function spellTokens(
  tokenize: (text: string, number: Numberer) => Tokens,
  text: string,
): string[] {
  const words: string[] = [];
  tokenize(text, (characters, start, end) => words.push(characters.text.slice(start, end)));
  return words;
}

/** A `Map` has a largest size, and a submission may hold any number of different words. */
const MOST_CACHED = 2 ** 20;

/**
 * Numbers words, so that texts compare as integers. Words with one stem share a number, and so do
 * all that no reference has.
 */
export class Vocabulary {
  private readonly words = new WordTable();
  private readonly stems = new WordTable();
  private readonly oneStem = new Characters();

  constructor(private readonly stem?: (word: string) => string) {}

  /** Numbers a word of a reference, and adds it if it is new. */
  readonly learn: Numberer = (characters, start, end) =>
    this.words.get(characters.codes, start, end) || this.add(characters, start, end);

  /** Numbers the words of one run's predictions, without adding them to the vocabulary. */
  reader(): Numberer {
    const { words, stem } = this;
    if (!stem) return ({ codes }, start, end) => words.get(codes, start, end);

    const cache = new Map<string, number>();
    const byStem = (word: string): number => {
      let number = cache.get(word);
      if (number !== undefined) return number;
      const { codes, text } = this.oneStem.load(stem(word));
      number = this.stems.get(codes, 0, text.length);
      if (cache.size < MOST_CACHED) cache.set(word, number);
      return number;
    };
    return ({ codes, text }, start, end) =>
      words.get(codes, start, end) || byStem(text.slice(start, end));
  }

  private add(characters: Characters, start: number, end: number): number {
    let number = this.words.size + 1;
    if (this.stem) {
      const { codes, text } = this.oneStem.load(this.stem(characters.text.slice(start, end)));
      const known = this.stems.get(codes, 0, text.length);
      if (known === UNKNOWN) this.stems.add(codes, 0, text.length, number);
      else number = known;
    }
    this.words.add(characters.codes, start, end, number);
    return number;
  }
}
