import { Grams, mix } from './grams.js';

// `imul` is looked up once, since globals are slow in a sandbox such as Jest's.
const { imul } = Math;

export const BANDS = 32;
/** Two bits of each of the 128 MinHashes. */
export const SKETCH_WORDS = 8;

/**
 * At Jaccard 0.7 two sketches differ in 128 × 0.3 × 3/4 = 28.8 places, with a deviation of 4.7.
 * So this limit loses under one such pair in 10,000, and spares most comparisons of texts.
 */
const MOST_DIFFERENCES = 48;

const MULTIPLIERS = Int32Array.from({ length: 4 * BANDS }, (_, at) => mix(at + 1) | 1);
const LARGEST = 0x7fffffff;
const grams = new Grams();

const twoBits = (minHash: number): number => mix(minHash) & 3;

/** A key for each band of 4 MinHashes, and then the sketch. */
export function sign(text: string): number[] {
  // Padding gives the shortest texts a gram, so that they do not all share their buckets.
  const { hashes, count } = grams.read(text.padEnd(5));
  const signature = new Array<number>(BANDS + SKETCH_WORDS).fill(0);
  for (let band = 0; band < BANDS; band++) {
    const timesA = MULTIPLIERS[4 * band];
    const timesB = MULTIPLIERS[4 * band + 1];
    const timesC = MULTIPLIERS[4 * band + 2];
    const timesD = MULTIPLIERS[4 * band + 3];
    let a = LARGEST;
    let b = LARGEST;
    let c = LARGEST;
    let d = LARGEST;
    for (let at = 0; at < count; at++) {
      const hash = hashes[at];
      a = least(a, imul(hash, timesA) >>> 1);
      b = least(b, imul(hash, timesB) >>> 1);
      c = least(c, imul(hash, timesC) >>> 1);
      d = least(d, imul(hash, timesD) >>> 1);
    }
    signature[band] = mix(mix(mix(mix(a ^ band) ^ b) ^ c) ^ d);
    const byte = twoBits(a) | (twoBits(b) << 2) | (twoBits(c) << 4) | (twoBits(d) << 6);
    signature[BANDS + (band >> 2)] |= byte << (8 * (band & 3));
  }
  return signature;
}

/** The smaller of two 31-bit numbers, without a branch for the processor to mispredict. */
function least(a: number, b: number): number {
  const difference = (b - a) | 0;
  return (a + (difference & (difference >> 31))) | 0;
}

/** Whether the text of the signature may be near the one whose sketch starts at `from`. */
export function mayBeNear(signature: number[], sketches: Int32Array, from: number): boolean {
  let differences = 0;
  for (let word = 0; word < SKETCH_WORDS; word++) {
    let bits = signature[BANDS + word] ^ sketches[from + word];
    bits = (bits | (bits >>> 1)) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    differences += imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return differences <= MOST_DIFFERENCES;
}
