import { MetricError } from '../metric.js';

/** Fills an array with the next numbers, from 0 up to 2³². */
export type RandomWords = (words: Uint32Array) => Uint32Array;

/** Chris Doty-Humphrey's sfc32. Stored replicates rely on this sequence. */
export function randomWords(seed: Uint8Array): RandomWords {
  if (seed.length === 0) throw new MetricError('A seed needs one or more bytes.');
  const state = new Int32Array(4);
  seed.forEach((byte, at) => (state[(at >> 2) % 4] ^= byte << (8 * (at % 4))));
  // Discard the first numbers, which are similar for similar seeds.
  fill(new Uint32Array(20), state);
  return (words) => fill(words, state);
}

function fill(words: Uint32Array, state: Int32Array): Uint32Array {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let counter = state[3];
  for (let at = 0; at < words.length; at++) {
    const output = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    words[at] = output;
  }
  state.set([a, b, c, counter]);
  return words;
}

/** The same sequence, one number at a time, from 0 up to 1. */
export function seededRandom(seed: Uint8Array): () => number {
  const random = randomWords(seed);
  const words = new Uint32Array(256);
  let at = words.length;
  return () => {
    if (at === words.length) {
      random(words);
      at = 0;
    }
    return words[at++] / 2 ** 32;
  };
}
