import type { Example } from '@holdout/formats';
import type { LabelSpan } from './label-rule.js';
import { type Copies, EXACT, type Findings, rank, type Settings, toMatch } from './matches.js';
import { isShort, type Row } from './rows.js';
import { type Hit, TextIndex } from './text-index.js';

export interface IndexedRow {
  example: Example;
  position: number;
  /** The number of the row's text in the index. */
  text: number;
  spelling: string;
}

/** A split that is held in memory, for others to be streamed past. It finds its own repeats. */
export class IndexedSplit {
  readonly index: TextIndex;
  readonly rows: IndexedRow[] = [];
  readonly spellings = new Map<string, Copies>();
  readonly repeats: Findings = { matches: [], rows: [], conflicts: [] };
  /** Ids of the rows that equal an earlier one, exactly or once normalised. */
  readonly repeated: string[] = [];

  /** For each text of the index, its first spellings and the labels of all its rows. */
  private readonly texts: { spellings: Copies[]; labels: LabelSpan }[] = [];

  constructor(
    size: number,
    readonly settings: Settings,
  ) {
    this.index = new TextIndex(size, settings.width, settings.symmetric);
  }

  add({ example, fields, spelling }: Row, position: number): void {
    const { labels, matchesPerRow } = this.settings;
    const text = this.index.add(fields);
    const known = this.texts.at(text);
    let copies = this.spellings.get(spelling);
    if (!copies) {
      copies = { first: example, spelling, count: 0, labels: undefined };
      this.spellings.set(spelling, copies);
      if (!known) this.texts.push({ spellings: [copies], labels: undefined });
      else if (known.spellings.length < matchesPerRow) known.spellings.push(copies);
    }
    copies.count++;
    copies.labels = labels.widen(copies.labels, example.label);
    this.texts[text].labels = labels.widen(this.texts[text].labels, example.label);
    this.rows.push({ example, position, text, spelling: copies.spelling });
  }

  /** Compares a row with those added so far. */
  noteRepeats({ example, fields, spelling }: Row, position: number): void {
    const { labels, matchesPerRow } = this.settings;
    const hits = this.index.search(fields).sort((a, b) => rank(b) - rank(a) || a.text - b.text);
    if (hits.length === 0) return;

    this.repeats.rows.push(position);
    if (hits[0].equal) this.repeated.push(example.id);
    if (hits.some(({ text }) => labels.conflicts(this.texts[text].labels, example.label))) {
      this.repeats.conflicts.push(position);
    }
    const same = this.spellings.get(spelling);
    const listed: [Copies, Omit<Hit, 'text'>][] = same ? [[same, EXACT]] : [];
    for (const hit of hits.slice(0, matchesPerRow)) {
      for (const other of this.texts[hit.text].spellings) {
        if (other !== same) listed.push([other, hit]);
      }
    }
    const short = isShort(fields.map(({ key }) => key));
    for (const [other, hit] of listed.slice(0, matchesPerRow)) {
      this.repeats.matches.push(toMatch(example, other, hit, short, labels));
    }
  }
}
