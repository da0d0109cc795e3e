/**
 * Finds the number of a thing by its hash. It does the work of a `Map` from strings without holding
 * them, so the caller says whether a number with the right hash is the thing's own.
 */
export class HashedNumbers {
  /** Pairs of a hash and a number plus 1. At most half are in use. */
  private readonly slots: Int32Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 * (2 * capacity + 1));
  }

  find(hash: number, isIt: (number: number) => boolean): number | undefined {
    const { slots } = this;
    for (let slot = this.home(hash); slots[slot + 1] !== 0; slot = (slot + 2) % slots.length) {
      if (slots[slot] === hash && isIt(slots[slot + 1] - 1)) return slots[slot + 1] - 1;
    }
    return undefined;
  }

  add(hash: number, number: number): void {
    const { slots } = this;
    let slot = this.home(hash);
    while (slots[slot + 1] !== 0) slot = (slot + 2) % slots.length;
    slots[slot] = hash;
    slots[slot + 1] = number + 1;
  }

  private home(hash: number): number {
    return (2 * (hash >>> 2)) % this.slots.length;
  }
}
