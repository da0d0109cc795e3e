/** `imul` is looked up once, since globals are slow in a `vm` context such as Jest's. */
const { imul } = Math;

/** The number of a word that the table lacks. Other numbers are above 0. */
export const UNKNOWN = 0;

/**
 * A map from words to numbers that looks a word up where it lies among a text's code units. Cutting
 * each word out for a `Map` would take longer than all the rest of a metric.
 */
export class WordTable {
  /** The words end to end. Entry e, from 1, lies from `ends[e - 1]` up to `ends[e]`. */
  private spellings = new Uint16Array(1024);
  private readonly ends = [0];
  private readonly numbers = [UNKNOWN];
  /** Under half of the slots hold an entry, and the others hold 0. */
  private slots = new Int32Array(1024);

  get size(): number {
    return this.ends.length - 1;
  }

  get(codes: Uint16Array, start: number, end: number): number {
    return this.numbers[this.slots[this.slotOf(codes, start, end)]];
  }

  /** Adds a word, which must not be in the table yet. */
  add(codes: Uint16Array, start: number, end: number, number: number): void {
    const { ends } = this;
    let used = ends[this.size];
    if (used + end - start > this.spellings.length) {
      const larger = new Uint16Array(2 * (used + end - start));
      larger.set(this.spellings);
      this.spellings = larger;
    }
    for (let at = start; at < end; at++) this.spellings[used++] = codes[at];
    ends.push(used);
    this.numbers.push(number);

    const isCrowded = 2 * ends.length > this.slots.length;
    if (isCrowded) this.slots = new Int32Array(4 * this.slots.length);
    for (let entry = isCrowded ? 1 : this.size; entry < ends.length; entry++) {
      this.slots[this.slotOf(this.spellings, ends[entry - 1], ends[entry])] = entry;
    }
  }

  /** The word's slot, or the free one that it would take. */
  private slotOf(codes: Uint16Array, start: number, end: number): number {
    const { slots, ends, spellings } = this;
    let hash = 0;
    for (let at = start; at < end; at++) hash = imul(hash ^ codes[at], 0x9e3779b1);
    const last = slots.length - 1;
    for (let slot = (hash ^ (hash >> 15)) & last; ; slot = (slot + 1) & last) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      const offset = ends[entry - 1] - start;
      if (ends[entry] !== end + offset) continue;
      let at = start;
      while (at < end && codes[at] === spellings[at + offset]) at++;
      if (at === end) return slot;
    }
  }
}
