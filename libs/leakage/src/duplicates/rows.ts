import type { Example } from '@holdout/formats';
import { normalise } from '../normalise.js';
import { GramSet, hashText } from './grams.js';
import { sign } from './signature.js';

/** Starts the key of a text that normalises to nothing. No normalised text has it. */
const WORDLESS = '\0';
const LONG_FIELD = 200;
const CACHED_CHARACTERS = 16_000_000;
const FEWEST_WORDS = 8;

/** In scripts without spaces, about a word's worth of characters. */
const UNSPACED_WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}|[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{4}/gu;

export class Field {
  /** Equal for texts that are equal once normalised, and empty for an empty one. */
  readonly key: string;
  private hashed?: number;
  private signed?: number[];

  /** The text must be trimmed. */
  constructor(readonly text: string) {
    this.key = normalise(text) || (text && WORDLESS + text);
  }

  get hash(): number {
    return (this.hashed ??= hashText(this.key));
  }

  get signature(): number[] {
    return (this.signed ??= sign(this.key));
  }
}

/** An example, ready to be compared. */
export interface Row {
  example: Example;
  fields: Field[];
  /** Equal for rows that are equal after trimming. */
  spelling: string;
}

/** Each trimmed field follows its length, so no text can pass for the end of another. */
export const spellingOf = ({ fields }: Example): string =>
  fields.reduce((spelling, text) => `${spelling}${text.trim().length}:${text.trim()}`, '');

/** Normalises and signs a long field once, however many questions share it as their context. */
export class RowReader {
  private readonly long = new Map<string, Field>();
  private characters = 0;

  /** Returns undefined for a row without text, which matches no other. */
  read(example: Example): Row | undefined {
    const texts = example.fields.map((text) => text.trim());
    if (!texts.some(Boolean)) return undefined;
    const fields = texts.map((text) => this.field(text));
    return { example, fields, spelling: spellingOf(example) };
  }

  keysOf({ fields }: Example): string[] {
    return fields.map((text) => this.keyOf(text));
  }

  /** Whether two texts have the same key. */
  areEqual(text: string, other: string): boolean {
    return text === other || this.keyOf(text) === this.keyOf(other);
  }

  private keyOf(text: string): string {
    return this.field(text.trim()).key;
  }

  private field(text: string): Field {
    if (text.length < LONG_FIELD) return new Field(text);
    let field = this.long.get(text);
    if (!field) {
      this.characters += text.length;
      if (this.characters > CACHED_CHARACTERS) {
        this.long.clear();
        this.characters = text.length;
      }
      this.long.set(text, (field = new Field(text)));
    }
    return field;
  }
}

/** Compares rows by their fields' keys. It is quickest while the first row stays the same. */
export class Comparer {
  private readonly own: GramSet[] = [];
  private readonly other = new GramSet();

  /** The least of the fields' Jaccard similarities. It stops at the first that is below `floor`. */
  similarity(keys: string[], others: string[], swapped: boolean, floor = 0): number {
    let least = 1;
    for (let at = 0; at < keys.length && least >= floor; at++) {
      const [key, other] = [keys[at], others[swapped ? 1 - at : at]];
      if (key === other) continue;
      if (key.startsWith(WORDLESS) || other.startsWith(WORDLESS)) return 0;
      const own = (this.own[at] ??= new GramSet()).read(key);
      least = Math.min(least, own.jaccard(this.other.read(other)));
    }
    return least;
  }
}

/** Whether the row has fewer than 8 words in all its fields together. */
export function isShort(keys: string[]): boolean {
  let spaces = 0;
  for (const key of keys) {
    if (key.startsWith(WORDLESS)) continue;
    for (let at = key.indexOf(' '); at >= 0; at = key.indexOf(' ', at + 1)) {
      // Most rows have enough spaces to spare the count of words.
      if (++spaces >= FEWEST_WORDS - 1) return false;
    }
  }
  const text = keys.filter((key) => !key.startsWith(WORDLESS)).join(' ');
  return (text.replace(UNSPACED_WORD, ' w ').match(/\S+/g)?.length ?? 0) < FEWEST_WORDS;
}
