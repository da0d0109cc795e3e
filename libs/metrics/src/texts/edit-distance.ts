import type { Tokens } from './vocabulary.js';

const BITS = 32;

/** For each token, where it stands among the 32 reference tokens at hand. It is all 0 between calls. */
let places = new Int32Array(0);

/**
 * The Levenshtein distance, by Myers's bit vectors (1999). It takes the reference 32 tokens at a
 * time, and keeps only how the distance changes along the last row, so it stores no table.
 */
export function editDistance(prediction: Tokens, reference: Tokens): number {
  const largest = reference.reduce((most, token) => Math.max(most, token), 0);
  if (places.length <= largest) places = new Int32Array(2 * largest + 1);
  const steps = new Int8Array(prediction.length).fill(1);
  for (let start = 0; start < reference.length; start += BITS) {
    const strip = reference.slice(start, start + BITS);
    strip.forEach((token, bit) => (places[token] |= 1 << bit));
    advance(prediction, places, strip.length - 1, steps);
    for (const token of strip) places[token] = 0;
  }
  return steps.reduce((distance, step) => distance + step, reference.length);
}

/** Moves `steps` down by one strip. The bits say where a cell exceeds its neighbour by 1, or falls short by 1. */
function advance(prediction: Tokens, matches: Int32Array, last: number, steps: Int8Array): void {
  let [risesDown, fallsDown] = [-1, 0];
  for (let column = 0; column < prediction.length; column++) {
    const token = prediction[column];
    const risesAbove = Number(steps[column] > 0);
    const fallsAbove = Number(steps[column] < 0);
    const equal = token < matches.length ? matches[token] : 0;
    const free = equal | fallsAbove;
    const diagonal = (((free & risesDown) + risesDown) ^ risesDown) | free;
    const rises = fallsDown | ~(diagonal | risesDown);
    const falls = risesDown & diagonal;
    steps[column] = ((rises >>> last) & 1) - ((falls >>> last) & 1);
    const risesBefore = (rises << 1) | risesAbove;
    const vertical = equal | fallsDown;
    risesDown = (falls << 1) | fallsAbove | ~(vertical | risesBefore);
    fallsDown = risesBefore & vertical;
  }
}
