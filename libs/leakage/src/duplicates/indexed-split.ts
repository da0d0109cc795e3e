import type { Example } from '@holdout/formats';
import type { LabelSpan } from './label-rule.js';
import { type Copies, EXACT, type Findings, rank, type Settings, toMatch } from './matches.js';
import { type Field, isShort, type Row, spellingOf } from './rows.js';
import { type Hit, TextIndex } from './text-index.js';

/** The first spellings of one text of the index, and the labels of all its rows. */
interface TextRows {
  spellings: Copies[];
  labels: LabelSpan;
}

const NO_TEXT = -1;

/** A split that is held in memory, for others to be streamed past. It finds its own repeats. */
export class IndexedSplit {
  readonly index: TextIndex;
  /** Those of the texts that a search has found equal, or that have several rows. */
  readonly spellings = new Map<string, Copies>();
  readonly repeats: Findings = { matches: [], rows: [], conflicts: [] };
  /** Ids of the rows that equal an earlier one, exactly or once normalised. */
  readonly repeated: string[] = [];

  /** The number of each example's text in the index. */
  private readonly textAt: Int32Array;
  /** Most texts have one row and match nothing, so a text is only entered when it is needed. */
  private readonly texts = new Map<number, TextRows>();

  constructor(
    private readonly examples: Example[],
    readonly settings: Settings,
  ) {
    const { width, symmetric, reader } = settings;
    this.index = new TextIndex(width && examples.length, width, symmetric, reader);
    this.textAt = new Int32Array(examples.length).fill(NO_TEXT);
  }

  add(row: Row, position: number): void {
    const { example, spelling } = row;
    const { labels, matchesPerRow } = this.settings;
    const known = this.index.firsts.length;
    const text = (this.textAt[position] = this.index.add(row));
    if (text === known) return;

    const rows = this.rowsOf(text);
    let copies = this.spellings.get(spelling);
    if (!copies) {
      copies = { first: example, spelling, count: 0, labels: undefined };
      this.spellings.set(spelling, copies);
      if (rows.spellings.length < matchesPerRow) rows.spellings.push(copies);
    }
    copies.count++;
    copies.labels = labels.widen(copies.labels, example.label);
    rows.labels = labels.widen(rows.labels, example.label);
  }

  /** Visits the examples that have any text, in order. */
  forEachRow(visit: (example: Example, text: number, position: number) => void): void {
    this.textAt.forEach((text, position) => {
      if (text !== NO_TEXT) visit(this.examples[position], text, position);
    });
  }

  /** Searches the index, and sees to it that `spellings` has those of the equal texts. */
  search(fields: Field[]): Hit[] {
    const hits = this.index.search(fields);
    for (const { equal, text } of hits) if (equal) this.rowsOf(text);
    return hits;
  }

  /** Compares a row with those added so far. */
  noteRepeats({ example, fields, spelling }: Row, position: number): void {
    const { labels, matchesPerRow } = this.settings;
    const hits = this.search(fields).sort((a, b) => rank(b) - rank(a) || a.text - b.text);
    if (hits.length === 0) return;

    this.repeats.rows.push(position);
    if (hits[0].equal) this.repeated.push(example.id);
    if (hits.some(({ text }) => labels.conflicts(this.rowsOf(text).labels, example.label))) {
      this.repeats.conflicts.push(position);
    }
    const same = this.spellings.get(spelling);
    const listed: [Copies, Omit<Hit, 'text'>][] = same ? [[same, EXACT]] : [];
    for (const hit of hits.slice(0, matchesPerRow)) {
      for (const other of this.rowsOf(hit.text).spellings) {
        if (other !== same) listed.push([other, hit]);
      }
    }
    const short = isShort(fields.map(({ key }) => key));
    for (const [other, hit] of listed.slice(0, matchesPerRow)) {
      this.repeats.matches.push(toMatch(example, other, hit, short, labels));
    }
  }

  private rowsOf(text: number): TextRows {
    let rows = this.texts.get(text);
    if (!rows) {
      const first = this.index.firsts[text];
      const labels = this.settings.labels.widen(undefined, first.label);
      const copies = { first, spelling: spellingOf(first), count: 1, labels };
      this.spellings.set(copies.spelling, copies);
      this.texts.set(text, (rows = { spellings: [copies], labels }));
    }
    return rows;
  }
}
