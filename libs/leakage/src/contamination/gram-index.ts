/** The shortest n-gram, in tokens. */
const ENDING = 3;
/** A power of 2 above the longest n-gram: 13 words of 4 characters. */
const WINDOW = 64;
const BASE = 0x9e3779b1 | 0;

const POWERS = new Int32Array(WINDOW).fill(1);
for (let n = 1; n < WINDOW; n++) POWERS[n] = Math.imul(POWERS[n - 1], BASE);

const extend = (hash: number, token: number): number => (Math.imul(hash, BASE) + token) | 0;
const lengthBit = (length: number): number => 1 << (length & 15);
const bitsFor = (count: number): number => Math.max(10, Math.ceil(Math.log2(count)));
const bucketOf = (hash: number, bits: number): number =>
  Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (32 - bits);

export type OnGram = (start: number, length: number) => void;

export interface Place {
  file: string;
  line: number;
}

/**
 * The distinct n-grams of some tokens, and where a corpus first has each. An n-gram's hash only
 * finds it: a hit is confirmed on all 64 bits of every word.
 */
export class GramIndex {
  /** The first occurrences, in the order of the corpus. */
  readonly places: Place[] = [];

  /**
   * A bit for the hash of any three tokens in a row within an n-gram. It is small enough for the
   * processor's cache, and most words need no other look-up.
   */
  private readonly triples: Int32Array;
  /** Indexed by the hash of an n-gram's last three tokens: a bit for each length that ends so. */
  private readonly endings: Uint16Array;
  private readonly endingBits: number;
  private readonly usedLengths: number[] = [];
  private shortest = WINDOW;

  /** An open hash table, in which a length of 0 marks a free slot. */
  private readonly slotBits: number;
  private readonly lengths: Uint8Array;
  private readonly gramHashes: Int32Array;
  private readonly starts: Int32Array;
  private readonly firstPlaces: Int32Array;

  /** Ring buffers of the document's latest tokens. `prefixes` has the hash of all tokens before each. */
  private readonly recent = new Int32Array(2 * WINDOW);
  private readonly prefixes = new Int32Array(WINDOW);
  private readonly lines = new Float64Array(WINDOW);
  private next = 0;
  /** The length of the longest indexed n-gram that could end at the latest token. */
  private reach = 0;
  private file = '';

  constructor(
    private readonly tokens: Int32Array,
    forEachGram: (visit: OnGram) => void,
  ) {
    let count = 0;
    forEachGram(() => count++);
    this.endingBits = bitsFor(4 * count);
    this.endings = new Uint16Array(2 ** this.endingBits);
    this.triples = new Int32Array(this.endings.length / 32);
    this.slotBits = bitsFor(1.5 * count);
    this.lengths = new Uint8Array(2 ** this.slotBits);
    this.gramHashes = new Int32Array(this.lengths.length);
    this.starts = new Int32Array(this.lengths.length);
    this.firstPlaces = new Int32Array(this.lengths.length).fill(-1);
    forEachGram((start, length) => this.add(start, length));
  }

  startDocument(file: string): void {
    this.file = file;
    this.reach = 0;
  }

  /** Takes the corpus's next token. */
  see(low: number, high: number, line: number): void {
    const { prefixes, recent } = this;
    const at = this.next;
    recent[2 * at] = low;
    recent[2 * at + 1] = high;
    this.lines[at] = line;
    this.next = (at + 1) & (WINDOW - 1);
    prefixes[this.next] = extend(prefixes[at], low);
    const ending = bucketOf(this.hashOfLatest(ENDING), this.endingBits);
    const most = this.triples[ending >>> 5] & (1 << (ending & 31)) ? WINDOW : ENDING - 1;
    this.reach = this.reach < most ? this.reach + 1 : most;
    if (this.reach >= this.shortest) this.lookUp(this.endings[ending]);
  }

  /** The position in `places` of an indexed n-gram's first occurrence, or -1. */
  firstPlace(start: number, length: number): number {
    return this.firstPlaces[
      this.slotOf(this.hashAt(start, length), length, this.tokens, start, -1)
    ];
  }

  private lookUp(lengths: number): void {
    for (const length of this.usedLengths) {
      if ((lengths & lengthBit(length)) === 0 || length > this.reach) continue;
      const first = (this.next - length) & (WINDOW - 1);
      const slot = this.slotOf(this.hashOfLatest(length), length, this.recent, first, WINDOW - 1);
      if (this.lengths[slot] === 0 || this.firstPlaces[slot] >= 0) continue;
      const place = { file: this.file, line: this.lines[first] };
      const last = this.places.at(-1);
      if (last?.file !== place.file || last.line !== place.line) this.places.push(place);
      this.firstPlaces[slot] = this.places.length - 1;
    }
  }

  private add(start: number, length: number): void {
    const hash = this.hashAt(start, length);
    const slot = this.slotOf(hash, length, this.tokens, start, -1);
    this.lengths[slot] = length;
    this.gramHashes[slot] = hash;
    this.starts[slot] = start;
    for (let at = start; at + ENDING <= start + length; at++) {
      const triple = bucketOf(this.hashAt(at, ENDING), this.endingBits);
      this.triples[triple >>> 5] |= 1 << (triple & 31);
      if (at + ENDING === start + length) this.endings[triple] |= lengthBit(length);
    }
    if (length < this.shortest) this.shortest = length;
    if (!this.usedLengths.includes(length)) this.usedLengths.push(length);
  }

  /** The slot that holds the n-gram, or the free one that would. `wrap` masks positions in a ring. */
  private slotOf(
    hash: number,
    length: number,
    from: Int32Array,
    start: number,
    wrap: number,
  ): number {
    const { lengths, tokens } = this;
    let slot = bucketOf(hash, this.slotBits);
    for (; lengths[slot] !== 0; slot = (slot + 1) & (lengths.length - 1)) {
      if (lengths[slot] !== length || this.gramHashes[slot] !== hash) continue;
      let same = 0;
      for (let own = 2 * this.starts[slot]; same < length; same++, own += 2) {
        const other = 2 * ((start + same) & wrap);
        if (tokens[own] !== from[other] || tokens[own + 1] !== from[other + 1]) break;
      }
      if (same === length) break;
    }
    return slot;
  }

  private hashAt(start: number, length: number): number {
    let hash = 0;
    for (let at = start; at < start + length; at++) hash = extend(hash, this.tokens[2 * at]);
    return hash;
  }

  /** With H the hash of a prefix, that of the last n tokens is H(i) - H(i - n) * BASE^n. */
  private hashOfLatest(length: number): number {
    const before = this.prefixes[(this.next - length) & (WINDOW - 1)];
    return (this.prefixes[this.next] - Math.imul(before, POWERS[length])) | 0;
  }
}
