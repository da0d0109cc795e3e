import { Buckets } from './buckets.js';
import { Comparer, type Field } from './rows.js';
import { BANDS, mayBeNear, SKETCH_WORDS } from './signature.js';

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

const joined = (keys: string[]): string => JSON.stringify(keys);

/**
 * Distinct normalised texts of one or more fields, numbered from 0. A near match is near in every
 * field, so each text goes into the buckets of one field only: that whose buckets are emptiest.
 */
export class TextIndex {
  /** The keys of each text's fields. */
  readonly texts: string[][] = [];
  /** Whether any search stopped short. */
  bounded = false;

  private readonly numbers = new Map<string, number>();
  private readonly comparer = new Comparer();
  private readonly buckets: Buckets;
  private readonly sketches: Int32Array;
  /** The last search that compared each text. */
  private readonly seen: Int32Array;
  private searches = 0;
  private credit = 0;

  constructor(
    private readonly capacity: number,
    private readonly width: number,
    private readonly symmetric: boolean,
  ) {
    this.buckets = new Buckets(capacity * BANDS);
    this.sketches = new Int32Array(capacity * width * SKETCH_WORDS);
    this.seen = new Int32Array(capacity);
    this.refill();
  }

  /** Resets the work allowance, so that a crowded split does not limit the search of the next. */
  refill(): void {
    this.credit = RESERVE + RESERVE_PER_ROW * this.capacity;
  }

  /** Adds the text unless it is there already, and returns its number. */
  add(fields: Field[]): number {
    const keys = fields.map(({ key }) => key);
    const name = joined(keys);
    const known = this.numbers.get(name);
    if (known !== undefined) return known;

    const text = this.texts.push(keys) - 1;
    this.numbers.set(name, text);
    fields.forEach(({ signature }, at) => {
      this.sketches.set(signature.slice(BANDS), (text * this.width + at) * SKETCH_WORDS);
    });
    const crowds = fields.map((_, at) =>
      this.bucketsOf(fields, at).reduce((sum, bucket) => sum + this.buckets.size(bucket), 0),
    );
    const anchor = crowds.indexOf(Math.min(...crowds));
    for (let band = 0; band < BANDS; band++) {
      this.buckets.add(this.bucketKey(fields, anchor, band), text);
    }
    return text;
  }

  /** Finds every text that equals this one, and the near ones that the work allowance permits. */
  search(fields: Field[]): Hit[] {
    const { buckets, seen } = this;
    const search = ++this.searches;
    const keys = fields.map(({ key }) => key);
    const hits: Hit[] = [];
    for (const swapped of this.symmetric ? [false, true] : [false]) {
      const text = this.numbers.get(joined(swapped ? keys.toReversed() : keys));
      if (text === undefined || seen[text] === search) continue;
      seen[text] = search;
      hits.push({ text, equal: true, similarity: 1, swapped });
    }

    this.credit += ALLOWANCE;
    // Search the smallest buckets first: they are the most telling, and the bound may cut the rest.
    const found = fields.flatMap((_, at) => this.bucketsOf(fields, at));
    for (const bucket of found.sort((a, b) => buckets.size(a) - buckets.size(b))) {
      for (let left = buckets.size(bucket); left > 0; left--) {
        if (this.credit <= 0) {
          this.bounded = true;
          return hits;
        }
        this.credit--;
        const text = buckets.next(bucket);
        const mayBeStraight = this.resembles(fields, text, false);
        const mayBeCrossed = this.symmetric && this.resembles(fields, text, true);
        if (!(mayBeStraight || mayBeCrossed) || seen[text] === search) continue;
        seen[text] = search;
        const straight = mayBeStraight ? this.compare(keys, text, false) : 0;
        const crossed = mayBeCrossed ? this.compare(keys, text, true) : 0;
        const similarity = Math.max(straight, crossed);
        if (similarity >= NEAR) {
          hits.push({ text, equal: false, similarity, swapped: crossed > straight });
        }
      }
    }
    return hits;
  }

  private resembles(fields: Field[], text: number, swapped: boolean): boolean {
    for (let at = 0; at < fields.length; at++) {
      const from = (text * this.width + (swapped ? 1 - at : at)) * SKETCH_WORDS;
      if (!mayBeNear(fields[at].signature, this.sketches, from)) return false;
    }
    return true;
  }

  private compare(keys: string[], text: number, swapped: boolean): number {
    this.credit -= COMPARISON;
    return this.comparer.similarity(keys, this.texts[text], swapped, NEAR);
  }

  private bucketKey(fields: Field[], at: number, band: number): number {
    return fields[at].signature[band] ^ (this.symmetric ? 0 : at);
  }

  /** The buckets of one field that are not empty. */
  private bucketsOf(fields: Field[], at: number): number[] {
    const found: number[] = [];
    for (let band = 0; band < BANDS; band++) {
      const bucket = this.buckets.find(this.bucketKey(fields, at, band));
      if (this.buckets.size(bucket) > 0) found.push(bucket);
    }
    return found;
  }
}
