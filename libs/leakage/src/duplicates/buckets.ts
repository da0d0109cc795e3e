/** A slot is a key and a value: 0 if it is free, a lone entry plus 1, or minus where a block starts. */
const VALUE = 1;
const SLOTS_PER_ENTRY = 1.25;

/** A block is a size, a cursor, and room for a power of two of entries. */
const CURSOR = 1;
const HEADER = 2;
/** The most room that an entry takes, with the blocks that its bucket outgrew: 72 for 17 entries. */
const ROOM_PER_ENTRY = 4.25;

/**
 * A multimap from 32-bit keys to numbers. Each read of a bucket resumes where the last one stopped
 * and wraps around, so that partial reads of a crowded bucket together cover all of it.
 */
export class Buckets {
  /** The size of each selected key's bucket. */
  readonly sizeByKey: Int32Array;

  private readonly slots: Int32Array;
  private readonly slotsPerKey: number;
  /**
   * A bit for each ending of a key, which is set if a key has it. It is small enough for the
   * processor's cache, and spares most reads of slots, which are not.
   */
  private readonly endings: Int32Array;
  /** Sized for the worst case, since pages that are never written take no memory. */
  private readonly blocks: Int32Array;
  private used = 1;
  /** The values and sizes of the selected buckets that are not empty, smallest first. */
  private readonly values: Int32Array;
  private readonly sizes: Int32Array;
  private selected = 0;

  constructor(entries: number, keysAtOnce: number) {
    const slots = Math.ceil(SLOTS_PER_ENTRY * entries) + 1;
    this.slots = new Int32Array(2 * slots);
    this.slotsPerKey = slots / 2 ** 32;
    this.endings = new Int32Array(2 ** Math.ceil(Math.log2(1 + entries / 8)));
    this.blocks = new Int32Array(Math.ceil(ROOM_PER_ENTRY * entries) + 1);
    this.values = new Int32Array(keysAtOnce);
    this.sizes = new Int32Array(keysAtOnce);
    this.sizeByKey = new Int32Array(keysAtOnce);
  }

  /** Adds the entry to the bucket of each key. This ends the selection. */
  add(keys: Int32Array, entry: number): void {
    const { slots, values } = this;
    // The values are not needed. Reading them in one loop brings the slots into the cache together.
    for (let at = 0; at < keys.length; at++) values[at] = slots[this.home(keys[at]) + VALUE];
    for (let at = 0; at < keys.length; at++) this.addTo(keys[at], entry);
  }

  /** Chooses the buckets that `list` and `advance` work on, and returns their total size. */
  select(keys: Int32Array): number {
    const { slots, values, sizes, sizeByKey } = this;
    // Each read that may miss the cache has a loop of its own without branches, so the waits overlap.
    for (let at = 0; at < keys.length; at++) values[at] = this.maskOf(keys[at]);
    // A key that is surely absent reads the first slot, and masks what it finds.
    for (let at = 0; at < keys.length; at++) {
      values[at] &= slots[(this.home(keys[at]) & values[at]) + VALUE];
    }
    for (let at = 0; at < keys.length; at++) {
      if (values[at] !== 0) values[at] = slots[this.find(keys[at]) + VALUE];
    }
    for (let at = 0; at < keys.length; at++) sizeByKey[at] = this.sizeOf(values[at]);

    let total = 0;
    let found = 0;
    // An insertion sort, which keeps buckets of one size in the order of their keys.
    for (let at = 0; at < keys.length; at++) {
      const value = values[at];
      const size = sizeByKey[at];
      if (size === 0) continue;
      let to = found++;
      for (; to > 0 && sizes[to - 1] > size; to--) {
        values[to] = values[to - 1];
        sizes[to] = sizes[to - 1];
      }
      values[to] = value;
      sizes[to] = size;
      total += size;
    }
    this.selected = found;
    return total;
  }

  /** Copies `count` entries of the selected buckets, from the smallest bucket up, after `skip` of them. */
  list(skip: number, count: number, into: Int32Array): void {
    const { blocks, values, sizes } = this;
    let bucket = 0;
    let skipped = skip;
    while (skipped >= sizes[bucket]) skipped -= sizes[bucket++];
    for (let at = 0; at < count; bucket++, skipped = 0) {
      const size = sizes[bucket];
      if (size === 1) {
        into[at++] = values[bucket] - 1;
        continue;
      }
      const block = -values[bucket];
      let cursor = (blocks[block + CURSOR] + skipped) % size;
      for (const end = Math.min(count, at + size - skipped); at < end; at++) {
        into[at] = blocks[block + HEADER + cursor];
        if (++cursor === size) cursor = 0;
      }
    }
  }

  /** Marks the first entries as read. A bucket that was read in full is back where it began. */
  advance(count: number): void {
    const { blocks, values, sizes } = this;
    let bucket = 0;
    let left = count;
    while (bucket < this.selected && left >= sizes[bucket]) left -= sizes[bucket++];
    if (left === 0) return;
    const cursor = -values[bucket] + CURSOR;
    blocks[cursor] = (blocks[cursor] + left) % sizes[bucket];
  }

  /**
   * Gives up the memory, and all use of the buckets. The arrays are old, so only a full collection
   * would free it. Moved to a young clone, it goes with the next small one.
   */
  release(): void {
    const buffers = [this.slots, this.blocks].map(({ buffer }) => buffer as ArrayBuffer);
    structuredClone(buffers, { transfer: buffers });
  }

  private addTo(key: number, entry: number): void {
    const { slots, blocks } = this;
    const slot = this.find(key);
    const value = slots[slot + VALUE];
    if (value === 0) {
      this.endings[(key >>> 5) & (this.endings.length - 1)] |= 1 << key;
      slots[slot] = key;
      slots[slot + VALUE] = entry + 1;
      return;
    }
    const size = this.sizeOf(value);
    let block = -value;
    if ((size & (size - 1)) === 0) {
      block = this.used;
      this.used += HEADER + 2 * size;
      if (size === 1) blocks[block + HEADER] = value - 1;
      else blocks.copyWithin(block, -value, -value + HEADER + size);
      slots[slot + VALUE] = -block;
    }
    blocks[block] = size + 1;
    blocks[block + HEADER + size] = entry;
  }

  /** 0 if surely no bucket has the key, or else all ones. */
  private maskOf(key: number): number {
    return (this.endings[(key >>> 5) & (this.endings.length - 1)] << ~key) >> 31;
  }

  private sizeOf(value: number): number {
    return value < 0 ? this.blocks[-value] : Math.min(value, 1);
  }

  private home(key: number): number {
    return 2 * (((key >>> 0) * this.slotsPerKey) | 0);
  }

  /** The slot that holds the key, or the free one that would. */
  private find(key: number): number {
    const { slots } = this;
    let slot = this.home(key);
    while (slots[slot + VALUE] !== 0 && slots[slot] !== key) {
      slot += 2;
      if (slot === slots.length) slot = 0;
    }
    return slot;
  }
}
