/** Looked up once: a global is slow to reach inside a `vm` context, such as a test runner's. */
const { imul } = Math;

/** In place of a word that the table lacks. Other numbers are above 0. */
export const UNKNOWN = 0;

/**
 * A map from words to numbers that looks a word up where it lies in a text. Cutting each word out
 * for a `Map` would take longer than all the rest of a metric.
 */
export class WordTable {
  /** By entry. The first is never used, so that 0 marks a free slot. */
  private readonly words = [''];
  private readonly numbers = [UNKNOWN];
  /** Under half of them hold an entry. */
  private slots = new Int32Array(1024);

  get size(): number {
    return this.words.length - 1;
  }

  get(text: string, start: number, end: number): number {
    return this.numbers[this.slots[this.slotOf(text, start, end)]];
  }

  /** For a word that the table lacks. */
  add(word: string, number: number): void {
    const { words } = this;
    let entry = words.push(word) - 1;
    this.numbers.push(number);
    if (2 * words.length > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      entry = 1;
    }
    for (; entry < words.length; entry++) {
      this.slots[this.slotOf(words[entry], 0, words[entry].length)] = entry;
    }
  }

  /** The word's slot, or the free one that it would take. */
  private slotOf(text: string, start: number, end: number): number {
    const { slots, words } = this;
    let hash = 0;
    for (let at = start; at < end; at++) hash = imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    for (let probe = hash ^ (hash >> 15); ; probe++) {
      const slot = probe & (slots.length - 1);
      if (slots[slot] === 0 || isAt(words[slots[slot]], text, start, end)) return slot;
    }
  }
}

function isAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  let at = start;
  while (at < end && text.charCodeAt(at) === word.charCodeAt(at - start)) at++;
  return at === end;
}
