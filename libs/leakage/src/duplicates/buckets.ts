const KEY = 0;
const SIZE = 1;
const CURSOR = 2;
const WIDTH = 3;

/**
 * Numbered entries under 32-bit keys. A bucket is a ring that is read from where its last reader
 * stopped, so readers who each take part of a crowded one take all of it between them.
 */
export class Buckets {
  private readonly slots: Int32Array;
  private readonly following: Int32Array;
  private readonly capacity: number;

  constructor(entries: number) {
    this.capacity = Math.ceil(1.5 * entries) + 1;
    this.slots = new Int32Array(WIDTH * this.capacity);
    this.following = new Int32Array(entries);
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
    const { slots, following } = this;
    const bucket = this.find(key);
    if (slots[bucket + SIZE]++ === 0) {
      slots[bucket + KEY] = key;
      slots[bucket + CURSOR] = following[entry] = entry;
    } else {
      following[entry] = following[slots[bucket + CURSOR]];
      following[slots[bucket + CURSOR]] = entry;
    }
  }

  next(bucket: number): number {
    return (this.slots[bucket + CURSOR] = this.following[this.slots[bucket + CURSOR]]);
  }
}
