/** A text with a number from 0 for each token. */
export type Tokens = readonly number[];

export type Numberer = (words: readonly string[]) => number[];

/** The number of every word that no reference has. */
const UNKNOWN = 0;

/** A `Map` has a largest size, and a submission may hold any number of different words. */
const MOST_CACHED = 2 ** 20;

/** Numbers words, so that texts compare as integers. Words with one stem share a number. */
export class Vocabulary {
  private readonly words = new Map<string, number>();
  private readonly stems = new Map<string, number>();

  constructor(private readonly stem?: (word: string) => string) {}

  /** For references. */
  readonly learn: Numberer = (words) => words.map((word) => this.words.get(word) ?? this.add(word));

  /** For one run's predictions, which leave no trace in the vocabulary. */
  reader(): Numberer {
    const { words: known, stems, stem } = this;
    if (!stem) return (words) => words.map((word) => known.get(word) ?? UNKNOWN);

    const cache = new Map<string, number>();
    const byStem = (word: string): number => {
      const number = stems.get(stem(word)) ?? UNKNOWN;
      if (cache.size < MOST_CACHED) cache.set(word, number);
      return number;
    };
    return (words) => words.map((word) => known.get(word) ?? cache.get(word) ?? byStem(word));
  }

  private add(word: string): number {
    let number = this.words.size + 1;
    if (this.stem) {
      const stem = this.stem(word);
      number = this.stems.get(stem) ?? number;
      this.stems.set(stem, number);
    }
    this.words.set(word, number);
    return number;
  }
}
