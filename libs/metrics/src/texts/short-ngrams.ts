import type { Tokens } from './vocabulary.js';

/** Reference tokens in a strip: with 30, a set of them is a small integer. */
const STRIP = 30;

/**
 * Counts the n-grams shared with one reference, bit-parallel. The reference is taken a strip at a
 * time. The places in it where a predicted n-gram starts are a set of bits, and the n-gram takes the
 * first that is still free. The time grows with the product of the lengths.
 */
export class ShortNgramMatcher {
  /** For each token, its positions in the current strip, as bits. */
  private masks = new Int32Array(1024);
  /** The same masks for each position of the prediction, followed by a 0. */
  private places = new Int32Array(0);
  /** By predicted position: a bit for each order in which an earlier strip matched it. */
  private matched = new Int32Array(0);
  /** By order: the places of the current strip that are not yet taken. */
  private readonly free = new Int32Array(STRIP);

  count(prediction: Tokens, reference: Tokens, orders: number): number[] {
    const { length } = prediction;
    if (this.places.length <= length) {
      this.places = new Int32Array(2 * length + 1);
      this.matched = new Int32Array(2 * length);
    }
    const { places, matched, free } = this;
    for (let at = 0; at < length; at++) matched[at] = 0;
    const matches: number[] = [];
    for (let n = 0; n < orders; n++) matches.push(0);

    // Strips overlap, so that each n-gram lies whole in the strip in which it starts.
    const starts = STRIP - (orders - 1);
    for (let top = 0; top < reference.length; top += starts) {
      this.locate(prediction, reference, top);
      for (let n = 0; n < orders; n++) free[n] = (1 << starts) - 1;
      for (let at = 0; at < length; at++) {
        let found = places[at];
        for (let n = 0; n < orders && found !== 0; n++, found &= places[at + n] >> n) {
          // This avoids branches, which the processor could not predict here.
          const open = found & free[n] & (((matched[at] >> n) & 1) - 1);
          const isMatch = -open >>> 31;
          free[n] ^= open & -open;
          matched[at] |= isMatch << n;
          matches[n] += isMatch;
        }
      }
    }
    return matches;
  }

  private locate(prediction: Tokens, reference: Tokens, top: number): void {
    const bottom = top + STRIP < reference.length ? top + STRIP : reference.length;
    for (let i = top; i < bottom; i++) {
      if (reference[i] >= this.masks.length) this.masks = new Int32Array(2 * reference[i]);
    }
    const { masks, places } = this;
    for (let i = top; i < bottom; i++) masks[reference[i]] |= 1 << (i - top);
    for (let at = 0; at < prediction.length; at++) {
      places[at] = prediction[at] < masks.length ? masks[prediction[at]] : 0;
    }
    places[prediction.length] = 0;
    for (let i = top; i < bottom; i++) masks[reference[i]] = 0;
  }
}
