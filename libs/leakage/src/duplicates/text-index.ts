import type { Example } from '@holdout/formats';
import { Buckets } from './buckets.js';
import { mix } from './grams.js';
import { HashedNumbers } from './hashed-numbers.js';
import { Comparer, type Field, type Row, type RowReader } from './rows.js';
import { BANDS } from './signature.js';
import { Sketches } from './sketches.js';

const NEAR = 0.7;

/**
 * Work is counted in bucket entries visited. Each search gets this allowance, plus what earlier
 * ones left unused, so the total is linear in the rows, and most sets are searched in full.
 */
const ALLOWANCE = 400;
const COMPARISON = 40;
const RESERVE = 5_000_000;
const RESERVE_PER_ROW = 100;

export interface Hit {
  /** The number of the indexed text. */
  text: number;
  /** Whether the texts are equal once normalised. */
  equal: boolean;
  similarity: number;
  swapped: boolean;
}

const hashOf = (fields: Field[]): number =>
  fields.reduce((hash, field) => mix(hash) ^ field.hash, 0);

/**
 * Distinct normalised texts of one or more fields, numbered from 0. A near match is near in every
 * field, so each text goes into the buckets of one field only: that whose buckets are emptiest.
 */
export class TextIndex {
  /** The first example of each text. */
  readonly firsts: Example[] = [];
  /** The hashes of each text's fields, one text after another. */
  readonly hashes: Int32Array;
  /** Whether any search stopped short. */
  bounded = false;

  private readonly numbers: HashedNumbers;
  /** The keys of the texts that were compared. Most texts never are, so theirs are not held. */
  private readonly keys = new Map<number, string[]>();
  private readonly comparer = new Comparer();
  private readonly buckets: Buckets;
  private readonly bucketKeys: Int32Array;
  /** The row whose buckets are selected. One that is added after its search needs no second look. */
  private selectedFor?: Field[];
  private readonly sketches: Sketches;
  /** The last search that compared each text. */
  private readonly seen: Int32Array;
  private searches = 0;
  private credit = 0;

  constructor(
    private readonly capacity: number,
    private readonly width: number,
    private readonly symmetric: boolean,
    private readonly reader: RowReader,
  ) {
    this.hashes = new Int32Array(capacity * width);
    this.numbers = new HashedNumbers(capacity);
    this.buckets = new Buckets(capacity * BANDS, width * BANDS);
    this.bucketKeys = new Int32Array(width * BANDS);
    this.sketches = new Sketches(capacity, width, symmetric);
    this.seen = new Int32Array(capacity);
    this.refill();
  }

  /** Resets the work allowance, so that a crowded split does not limit the search of the next. */
  refill(reserve = RESERVE + RESERVE_PER_ROW * this.capacity): void {
    this.credit = reserve;
  }

  /** Adds the row's text unless it is there already, and returns its number. */
  add({ example, fields }: Row): number {
    const known = this.numberOf(fields);
    if (known !== undefined) return known;

    const text = this.firsts.push(example) - 1;
    this.numbers.add(hashOf(fields), text);
    fields.forEach(({ hash }, at) => (this.hashes[text * this.width + at] = hash));
    this.sketches.add(text, fields);
    if (this.selectedFor !== fields) this.select(fields);
    const crowds = fields.map((_, at) => {
      let crowd = 0;
      for (let band = 0; band < BANDS; band++) crowd += this.buckets.sizeByKey[at * BANDS + band];
      return crowd;
    });
    const anchor = crowds.indexOf(Math.min(...crowds));
    this.buckets.add(this.bucketKeys.subarray(anchor * BANDS, (anchor + 1) * BANDS), text);
    this.selectedFor = undefined;
    return text;
  }

  /** Finds every text that equals this one, and the near ones that the work allowance permits. */
  search(fields: Field[]): Hit[] {
    const { buckets, sketches, seen } = this;
    const search = ++this.searches;
    const hits: Hit[] = [];
    for (const swapped of this.symmetric ? [false, true] : [false]) {
      const text = this.numberOf(swapped ? fields.toReversed() : fields);
      if (text === undefined || seen[text] === search) continue;
      seen[text] = search;
      hits.push({ text, equal: true, similarity: 1, swapped });
    }

    this.credit += ALLOWANCE;
    // The smallest buckets come first: they are the most telling, and the bound may cut the rest.
    const total = this.select(fields);
    const { batch, passed } = sketches;
    sketches.aim(fields);
    // `credit` pays for comparisons as they are made, and for the entries visited at the end.
    let visited = 0;
    while (visited < Math.min(total, this.credit)) {
      const start = visited;
      const count = Math.min(total - start, this.credit - start, batch.length);
      buckets.list(start, count, batch);
      const passes = sketches.screen(count);
      for (let at = 0; at < passes && start + passed[at] < this.credit; at++) {
        visited = start + passed[at] + 1;
        const hit = this.nearHit(fields, batch[passed[at]]);
        if (hit) hits.push(hit);
      }
      visited = Math.max(visited, Math.min(start + count, this.credit));
    }
    this.credit -= visited;
    buckets.advance(visited);
    if (visited < total) this.bounded = true;
    return hits;
  }

  /** Frees most of the memory. Nothing can be added or searched for afterwards. */
  close(): void {
    this.buckets.release();
  }

  private numberOf(fields: Field[]): number | undefined {
    return this.numbers.find(hashOf(fields), (text) =>
      fields.every((field, at) => this.reader.areEqual(field.text, this.firsts[text].fields[at])),
    );
  }

  private nearHit(fields: Field[], text: number): Hit | undefined {
    const mayBeStraight = this.sketches.resembles(text, false);
    const mayBeCrossed = this.symmetric && this.sketches.resembles(text, true);
    if (!(mayBeStraight || mayBeCrossed) || this.seen[text] === this.searches) return undefined;
    this.seen[text] = this.searches;
    const straight = mayBeStraight ? this.compare(fields, text, false) : 0;
    const crossed = mayBeCrossed ? this.compare(fields, text, true) : 0;
    const similarity = Math.max(straight, crossed);
    if (similarity < NEAR) return undefined;
    return { text, equal: false, similarity, swapped: crossed > straight };
  }

  private compare(fields: Field[], text: number, swapped: boolean): number {
    this.credit -= COMPARISON;
    let others = this.keys.get(text);
    if (!others) this.keys.set(text, (others = this.reader.keysOf(this.firsts[text])));
    const keys = fields.map(({ key }) => key);
    return this.comparer.similarity(keys, others, swapped, NEAR);
  }

  /** Selects the buckets of all the fields, and returns their total size. */
  private select(fields: Field[]): number {
    const { bucketKeys } = this;
    for (let at = 0; at < fields.length; at++) {
      const { signature } = fields[at];
      const salt = this.symmetric ? 0 : at;
      for (let band = 0; band < BANDS; band++)
        bucketKeys[at * BANDS + band] = signature[band] ^ salt;
    }
    this.selectedFor = fields;
    return this.buckets.select(bucketKeys);
  }
}
