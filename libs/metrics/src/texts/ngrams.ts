import { ShortNgramMatcher } from './short-ngrams.js';
import type { Tokens } from './vocabulary.js';

/** The fields of a slot in the hash table. */
const PREFIX = 0;
const TOKEN = 1;
/** The largest count in any one reference, less the matches so far. */
const ALLOWED = 2;
/** The count in the last reference that had the n-gram, and which that was. */
const COUNT = 3;
const REFERENCE = 4;
const FIELDS = 5;

/** The id of an n-gram that can match nothing. Other ids are above 0. */
const NONE = 0;
const EMPTY_PREFIX = 1;

/** Up to this many tokens, one reference is matched faster by bits than by hashing. */
const SHORT = 200;

/** `imul` is looked up once, since globals are slow in a `vm` context such as Jest's. */
const { imul } = Math;

export const ngramCount = (tokens: Tokens, order: number): number =>
  Math.max(0, tokens.length - order + 1);

/**
 * Counts shared n-grams without making any. An n-gram's key is two integers, the id of its first
 * n - 1 tokens and its last token, and its own id is its slot in that order's hash table. The
 * buffers are reused from segment to segment.
 */
export class NgramMatcher {
  private readonly short = new ShortNgramMatcher();
  private table = new Int32Array(0);
  private shift = 0;
  /** The id of the n-gram that starts at each token: the prediction's, then each reference's. */
  private ids = new Int32Array(0);

  /**
   * For each order from 1, how many of the prediction's n-grams match. Each counts at most as
   * often as it occurs in any one reference.
   */
  count(prediction: Tokens, references: readonly Tokens[], orders: number): number[] {
    return references.length === 1 && references[0].length <= SHORT
      ? this.short.count(prediction, references[0], orders)
      : this.countByHashing(prediction, references, orders);
  }

  private countByHashing(
    prediction: Tokens,
    references: readonly Tokens[],
    orders: number,
  ): number[] {
    const referenceTokens = references.reduce((total, { length }) => total + length, 0);
    const fields = this.reserve(referenceTokens, prediction.length + referenceTokens);
    const matches = new Array<number>(orders).fill(0);
    for (let order = 1; order <= orders; order++) {
      this.table.fill(NONE, 0, fields);
      let start = prediction.length;
      for (let reference = 0; reference < references.length; reference++) {
        this.enter(references[reference], reference, start, order);
        start += references[reference].length;
      }
      matches[order - 1] = this.match(prediction, order);
      if (matches[order - 1] === 0) break;
    }
    return matches;
  }

  /** Sizes the table so that it is under half full, and returns how much of it is in use. */
  private reserve(ngrams: number, tokens: number): number {
    this.shift = Math.clz32(2 * ngrams + 1);
    const fields = FIELDS << (32 - this.shift);
    if (this.table.length < fields) this.table = new Int32Array(fields);
    if (this.ids.length < tokens) this.ids = new Int32Array(2 * tokens);
    this.ids.fill(EMPTY_PREFIX, 0, tokens);
    return fields;
  }

  private enter(tokens: Tokens, reference: number, start: number, order: number): void {
    const { table, ids } = this;
    for (let at = 0; at + order <= tokens.length; at++) {
      const prefix = ids[start + at];
      const token = tokens[at + order - 1];
      const slot = this.find(prefix, token);
      const count = table[slot + REFERENCE] === reference ? table[slot + COUNT] + 1 : 1;
      table[slot + PREFIX] = prefix;
      table[slot + TOKEN] = token;
      table[slot + COUNT] = count;
      table[slot + REFERENCE] = reference;
      if (count > table[slot + ALLOWED]) table[slot + ALLOWED] = count;
      ids[start + at] = slot + 1;
    }
  }

  private match(tokens: Tokens, order: number): number {
    const { table, ids } = this;
    let matches = 0;
    for (let at = 0; at + order <= tokens.length; at++) {
      if (ids[at] === NONE) continue;
      const slot = this.find(ids[at], tokens[at + order - 1]);
      ids[at] = table[slot + PREFIX] === NONE ? NONE : slot + 1;
      if (table[slot + ALLOWED] > 0) {
        table[slot + ALLOWED]--;
        matches++;
      }
    }
    return matches;
  }

  /** Where the key's slot starts, or the free one that it would take. */
  private find(prefix: number, token: number): number {
    const { table, shift } = this;
    const hash = imul(imul(prefix, 0x85ebca6b) ^ token, 0x9e3779b1);
    for (let index = hash >>> shift; ; index = (index + 1) & (-1 >>> shift)) {
      const slot = index * FIELDS;
      const held = table[slot + PREFIX];
      if (held === NONE || (held === prefix && table[slot + TOKEN] === token)) return slot;
    }
  }
}
