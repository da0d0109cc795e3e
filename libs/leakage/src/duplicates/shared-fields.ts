import type { Example } from '@holdout/formats';
import type { Match } from '../report.js';
import type { IndexedSplit } from './indexed-split.js';
import { Comparer, isShort, type Row } from './rows.js';

interface Holder {
  example: Example;
  keys: string[];
  copies: number;
}

/** Test rows with a field that is also a field of a training row, in whichever place. */
export class SharedFields {
  /** For each field of the test set, the first training row that has it, and how many do. */
  private readonly holders = new Map<string, Holder | null>();

  constructor(private readonly split: IndexedSplit) {
    if (split.settings.width < 2) return;
    for (const keys of split.index.texts) {
      for (const key of keys) if (key) this.holders.set(key, null);
    }
  }

  visit({ example, fields }: Row): void {
    const keys = fields.map(({ key }) => key);
    keys.forEach((key, at) => {
      const holder = this.holders.get(key);
      if (holder === null) this.holders.set(key, { example, keys, copies: 1 });
      else if (holder && keys.indexOf(key) === at) holder.copies++;
    });
  }

  /** A match for each shared field, whose `kind`, `possible` and `copies` are about that field. */
  finish(): { matches: Match[]; ids: string[] } {
    const comparer = new Comparer();
    const matches: Match[] = [];
    const ids: string[] = [];
    for (const { example, text } of this.split.rows) {
      const keys = this.split.index.texts[text];
      const listed = new Set<Example>();
      keys.forEach((key, at) => {
        const holder = this.holders.get(key);
        if (!holder || listed.has(holder.example)) return;
        listed.add(holder.example);
        const place = holder.keys[at] === key ? at : holder.keys.indexOf(key);
        const alike = (own: number, other: number): boolean =>
          example.fields[own].trim() === holder.example.fields[other].trim();
        matches.push({
          id: example.id,
          otherId: holder.example.id,
          kind: alike(at, place) ? 'exact' : 'normalised',
          exact: keys.every((_, field) => alike(field, field)),
          similarity: comparer.similarity(keys, holder.keys, keys.length === 2 && place !== at),
          possible: isShort([key]),
          swapped: place !== at,
          // Rows that differ in another field may rightly differ in their labels.
          labelsConflict: null,
          copies: holder.copies,
          text: example.fields,
          otherText: holder.example.fields,
        });
      });
      if (listed.size > 0) ids.push(example.id);
    }
    return { matches, ids };
  }
}
