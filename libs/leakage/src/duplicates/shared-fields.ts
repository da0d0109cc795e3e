import type { Example } from '@holdout/formats';
import type { Match } from '../report.js';
import { HashedNumbers } from './hashed-numbers.js';
import type { IndexedSplit } from './indexed-split.js';
import { Comparer, isShort, type Row } from './rows.js';

/** Test rows with a field that is also a field of a training row, in whichever place. */
export class SharedFields {
  /** A field's number is its first place among the fields of the index's texts, laid end to end. */
  private readonly numbers: HashedNumbers;
  /** The text and the number of the field at each such place. */
  private readonly textAt: string[];
  private readonly numberAt: Int32Array;
  /** By a field's number, the first training row that has it, and how many do. */
  private readonly holders: (Example | undefined)[];
  private readonly copies: Int32Array;

  constructor(private readonly split: IndexedSplit) {
    const { index, settings } = split;
    const { width } = settings;
    const places = width < 2 ? 0 : index.firsts.length * width;
    this.numbers = new HashedNumbers(places);
    this.holders = new Array<undefined>(places);
    this.copies = new Int32Array(places);
    this.textAt = new Array<string>(places);
    this.numberAt = new Int32Array(places).map((_, place) => {
      const hash = index.hashes[place];
      const text = index.firsts[Math.floor(place / width)].fields[place % width];
      this.textAt[place] = text;
      const known = this.numberOf(hash, text);
      if (known === undefined && text.trim()) this.numbers.add(hash, place);
      return known ?? place;
    });
  }

  visit({ example, fields }: Row): void {
    if (fields.length < 2) return;
    const numbers = fields.map(({ hash, text }) => this.numberOf(hash, text));
    numbers.forEach((number, at) => {
      if (number === undefined || numbers.indexOf(number) < at) return;
      this.holders[number] ??= example;
      this.copies[number]++;
    });
  }

  ids(): string[] {
    const ids: string[] = [];
    this.split.forEachRow(({ id }, text) => {
      if (this.numbersOf(text).some((number) => this.copies[number] > 0)) ids.push(id);
    });
    return ids;
  }

  /** A match for each shared field, whose `kind`, `possible` and `copies` are about that field. */
  matches(): Match[] {
    const { reader } = this.split.settings;
    const comparer = new Comparer();
    const matches: Match[] = [];
    this.split.forEachRow((example, text) => {
      let keys: string[] | undefined;
      const listed: Example[] = [];
      this.numbersOf(text).forEach((number, at) => {
        const holder = this.holders[number];
        if (!holder || listed.includes(holder)) return;
        listed.push(holder);
        keys ??= reader.keysOf(example);
        const [key, others] = [keys[at], reader.keysOf(holder)];
        const place = others[at] === key ? at : others.indexOf(key);
        const alike = (own: number, other: number): boolean =>
          example.fields[own].trim() === holder.fields[other].trim();
        matches.push({
          id: example.id,
          otherId: holder.id,
          kind: alike(at, place) ? 'exact' : 'normalised',
          exact: keys.every((_, field) => alike(field, field)),
          similarity: comparer.similarity(keys, others, keys.length === 2 && place !== at),
          possible: isShort([key]),
          swapped: place !== at,
          // Rows that differ in another field may rightly differ in their labels.
          labelsConflict: null,
          copies: this.copies[number],
          text: example.fields,
          otherText: holder.fields,
        });
      });
    });
    return matches;
  }

  /** The numbers of a text's fields. There are none if the task has one field. */
  private numbersOf(text: number): Int32Array {
    const { width } = this.split.settings;
    return this.numberAt.subarray(text * width, (text + 1) * width);
  }

  private numberOf(hash: number, text: string): number | undefined {
    const { reader } = this.split.settings;
    return this.numbers.find(hash, (number) => reader.areEqual(text, this.textAt[number]));
  }
}
