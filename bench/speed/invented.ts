import { pick, type Random, seededRandom } from '../../apps/cli/src/demo/random.js';
import { zipfWords } from '../zipf-words.js';

const ENTITY_TYPES = ['PER', 'ORG', 'LOC', 'MISC'];

export const times = <Item>(length: number, make: (at: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => make(at));

/** Synthetic gold, and what a model might make of it. The same key gives the same data. */
export class Inventor {
  readonly random: Random;
  readonly words: (length: number) => string[];
  private readonly passages: string[] = [];

  constructor(key: string) {
    this.random = seededRandom(key);
    this.words = zipfWords(this.random);
  }

  /** Of about so many words, with a capital, some commas and a full stop. */
  sentence(words: number): string {
    const text = this.words(this.about(words))
      .map((word) => (this.random() < 0.1 ? pick(this.random, [`${word},`, `"${word}"`]) : word))
      .join(' ');
    return `${text[0].toUpperCase()}${text.slice(1)}.`;
  }

  /** The same number gives the same text. */
  passage(number: number): string {
    return (this.passages[number] ??= this.sentence(120));
  }

  /** With three words in ten replaced. */
  reworded(text: string): string {
    return text.replace(/\p{L}+/gu, (word) => (this.random() < 0.3 ? this.words(1)[0] : word));
  }

  /** A sentence's tags in IOB2, as long and as dense as CoNLL-2003's. */
  tags(): string[] {
    return times(this.about(13), () => {
      if (this.random() > 0.12) return ['O'];
      const type = pick(this.random, ENTITY_TYPES);
      return this.random() < 0.4 ? [`B-${type}`, `I-${type}`] : [`B-${type}`];
    }).flat();
  }

  retagged(tags: string[]): string[] {
    return tags.map((tag) => (this.random() < 0.05 ? pick(this.random, tags) : tag));
  }

  private about(mean: number): number {
    return Math.ceil(mean * (0.3 + 1.4 * this.random()));
  }
}
