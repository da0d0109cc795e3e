import { type Kernels, startKernels } from './kernels.js';
import type { Field } from './rows.js';
import { BANDS, SKETCH_WORDS } from './signature.js';

// `imul` is looked up once, since globals are slow in a sandbox such as Jest's.
const { imul } = Math;

/**
 * At Jaccard 0.7 two sketches differ in 128 × 0.3 × 3/4 = 28.8 places, with a deviation of 4.7.
 * So this limit loses under one such pair in 10,000, and spares most comparisons of texts.
 */
const MOST_DIFFERENCES = 48;

/** The most texts that are screened at once. */
const BATCH = 1024;

/** The sketches of indexed texts, which rule out most of those that only share a bucket with a row. */
export class Sketches {
  /** The texts for `screen`, and the places among them of those that passed. */
  readonly batch: Int32Array;
  readonly passed: Int32Array;

  private readonly kernels: Kernels | undefined;
  /**
   * For each field, the sketches of all texts, and then that of the row. Most texts are ruled out by
   * their first field, so it is quicker to read if the others lie elsewhere.
   */
  private readonly words: Int32Array;

  constructor(
    private readonly capacity: number,
    private readonly width: number,
    private readonly symmetric: boolean,
  ) {
    const words = width * (capacity + 1) * SKETCH_WORDS;
    const bytes = 4 * (words + 2 * BATCH);
    this.kernels = startKernels(bytes);
    const buffer = this.kernels?.memory.buffer ?? new ArrayBuffer(bytes);
    this.words = new Int32Array(buffer, 0, words);
    this.batch = new Int32Array(buffer, 4 * words, BATCH);
    this.passed = new Int32Array(buffer, 4 * (words + BATCH), BATCH);
  }

  add(text: number, fields: Field[]): void {
    for (let at = 0; at < fields.length; at++) {
      const [{ signature }, start] = [fields[at], this.startOf(text, at)];
      for (let word = 0; word < SKETCH_WORDS; word++) {
        this.words[start + word] = signature[BANDS + word];
      }
    }
  }

  /** Sets the row that texts are compared with. */
  aim(fields: Field[]): void {
    this.add(this.capacity, fields);
  }

  /** Passes at least those of the batch that resemble the row, and returns how many it passed. */
  screen(count: number): number {
    const { kernels, batch, passed } = this;
    if (!kernels) {
      for (let at = 0; at < count; at++) passed[at] = at;
      return count;
    }
    const straight = 4 * this.startOf(this.capacity, 0);
    const crossed = 4 * this.startOf(this.capacity, this.symmetric ? 1 : 0);
    const [texts, places] = [batch.byteOffset, passed.byteOffset];
    return kernels.screen(texts, count, straight, crossed, MOST_DIFFERENCES, places);
  }

  /** Whether the text may be near the row in every field. */
  resembles(text: number, swapped: boolean): boolean {
    // The first field is tried last, since it has passed `screen`.
    for (let at = this.width - 1; at >= 0; at--) {
      const own = this.startOf(this.capacity, swapped ? 1 - at : at);
      if (this.differences(own, this.startOf(text, at)) > MOST_DIFFERENCES) return false;
    }
    return true;
  }

  private differences(a: number, b: number): number {
    const { words } = this;
    const half = SKETCH_WORDS / 2;
    let differences = 0;
    for (let at = 0; at < half; at++) {
      let bits = (words[a + at] ^ words[b + at]) | (words[a + at + half] ^ words[b + at + half]);
      bits = (bits & 0x55555555) + ((bits >>> 1) & 0x55555555);
      bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
      differences += imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return differences;
  }

  private startOf(text: number, field: number): number {
    return (field * (this.capacity + 1) + text) * SKETCH_WORDS;
  }
}
