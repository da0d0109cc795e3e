const KEY = 0;
const SIZE = 1;
/** This field holds the bucket's entry if it has only one, or else where its block starts. */
const PLACE = 2;
const WIDTH = 3;

/**
 * A multimap from 32-bit keys to numbers. Each read of a bucket resumes where the last one stopped
 * and wraps around, so that partial reads of a crowded bucket together cover all of it.
 */
export class Buckets {
  private readonly slots: Int32Array;
  private readonly capacity: number;
  /** A block is a cursor and then room for a power of two of entries. */
  private blocks = new Int32Array(1024);
  private used = 0;

  constructor(entries: number) {
    this.capacity = Math.ceil(1.5 * entries) + 1;
    this.slots = new Int32Array(WIDTH * this.capacity);
  }

  /** The key's bucket, which may be empty. */
  find(key: number): number {
    const { slots } = this;
    let bucket = WIDTH * ((key >>> 1) % this.capacity);
    while (slots[bucket + SIZE] !== 0 && slots[bucket + KEY] !== key) {
      bucket += WIDTH;
      if (bucket === slots.length) bucket = 0;
    }
    return bucket;
  }

  size(bucket: number): number {
    return this.slots[bucket + SIZE];
  }

  add(key: number, entry: number): void {
    const { slots } = this;
    const bucket = this.find(key);
    const size = slots[bucket + SIZE]++;
    if (size === 0) {
      slots[bucket + KEY] = key;
      slots[bucket + PLACE] = entry;
      return;
    }
    if ((size & (size - 1)) === 0) {
      const [old, block] = [slots[bucket + PLACE], this.allocate(1 + 2 * size)];
      if (size === 1) this.blocks[block + 1] = old;
      else this.blocks.copyWithin(block, old, old + 1 + size);
      slots[bucket + PLACE] = block;
    }
    this.blocks[slots[bucket + PLACE] + 1 + size] = entry;
  }

  next(bucket: number): number {
    const { slots, blocks } = this;
    const size = slots[bucket + SIZE];
    const place = slots[bucket + PLACE];
    if (size === 1) return place;
    const cursor = blocks[place];
    blocks[place] = cursor + 1 === size ? 0 : cursor + 1;
    return blocks[place + 1 + cursor];
  }

  private allocate(length: number): number {
    const start = this.used;
    this.used += length;
    if (this.used > this.blocks.length) {
      const larger = new Int32Array(2 * this.used);
      larger.set(this.blocks);
      this.blocks = larger;
    }
    return start;
  }
}
