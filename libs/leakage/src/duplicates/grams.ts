const GRAM = 5;

// `imul` is looked up once, since globals are slow in a sandbox such as Jest's.
const { imul } = Math;

/** MurmurHash3's finaliser: each bit of the input reaches each bit of the output. */
export function mix(value: number): number {
  let x = imul(value ^ (value >>> 16), 0x85ebca6b);
  x = imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

export function hashText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = imul(hash ^ text.charCodeAt(at), 0x01000193) + 1;
  return mix(hash);
}

/** The character 5-grams of one text at a time, in buffers that serve the next text too. */
export class Grams {
  count = 0;
  hashes = new Int32Array(0);
  points = new Int32Array(0);

  read(text: string): this {
    if (this.points.length < text.length) {
      this.points = new Int32Array(2 * text.length);
      this.hashes = new Int32Array(2 * text.length);
    }
    const { points, hashes } = this;
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const point = text.codePointAt(at) as number;
      if (point > 0xffff) at++;
      points[length++] = point;
    }
    this.count = Math.max(0, length - GRAM + 1);
    for (let at = 0; at < this.count; at++) {
      let hash = 0;
      for (let step = 0; step < GRAM; step++) {
        hash = imul(hash ^ points[at + step], 0x9e3779b1);
      }
      hashes[at] = mix(hash);
    }
    return this;
  }
}

/** The distinct 5-grams of a text. Hashes only find the slot: the characters decide equality. */
export class GramSet {
  private text?: string;
  private size = 0;
  private mask = 0;
  private readonly grams = new Grams();
  /** Where the gram starts, plus 1. */
  private slots = new Int32Array(0);
  /** Where each distinct gram starts. */
  private starts = new Int32Array(0);

  read(text: string): this {
    if (text === this.text) return this;
    this.text = text;
    const grams = this.grams.read(text);
    const capacity = 4 << (32 - Math.clz32(grams.count));
    if (this.slots.length < capacity) this.slots = new Int32Array(capacity);
    else this.slots.fill(0, 0, capacity);
    if (this.starts.length < grams.count) this.starts = new Int32Array(2 * grams.count);
    this.mask = capacity - 1;
    this.size = 0;
    for (let at = 0; at < grams.count; at++) {
      const slot = this.slotOf(grams, at);
      if (this.slots[slot] === 0) {
        this.slots[slot] = at + 1;
        this.starts[this.size++] = at;
      }
    }
    return this;
  }

  jaccard(other: GramSet): number {
    let shared = 0;
    for (let gram = 0; gram < other.size; gram++) {
      if (this.slots[this.slotOf(other.grams, other.starts[gram])] !== 0) shared++;
    }
    return shared && shared / (this.size + other.size - shared);
  }

  /** The slot that holds this gram, or the free one that would. */
  private slotOf({ hashes, points }: Grams, at: number): number {
    const own = this.grams.points;
    for (let slot = hashes[at] & this.mask; ; slot = (slot + 1) & this.mask) {
      const start = this.slots[slot] - 1;
      if (start < 0) return slot;
      let step = 0;
      while (step < GRAM && own[start + step] === points[at + step]) step++;
      if (step === GRAM) return slot;
    }
  }
}
