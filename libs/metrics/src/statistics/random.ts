import { MetricError } from '../metric.js';

/** The state of Chris Doty-Humphrey's sfc32. Stored replicates rely on this sequence. */
export function randomState(seed: Uint8Array): Int32Array {
  if (seed.length === 0) throw new MetricError('A seed needs one or more bytes.');
  const state = new Int32Array(4);
  seed.forEach((byte, at) => (state[(at >> 2) % 4] ^= byte << (8 * (at % 4))));
  // Discard the first numbers, which are similar for similar seeds.
  fillWords(new Uint32Array(20), state);
  return state;
}

/** Fills an array with the next numbers, from 0 up to 2³², and moves the state on. */
export function fillWords(words: Uint32Array, state: Int32Array): Uint32Array {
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
  state[0] = a;
  state[1] = b;
  state[2] = c;
  state[3] = counter;
  return words;
}

/** The same sequence, one number at a time, from 0 up to 1. */
export function seededRandom(seed: Uint8Array): () => number {
  const state = randomState(seed);
  const words = new Uint32Array(256);
  let at = words.length;
  return () => {
    if (at === words.length) {
      fillWords(words, state);
      at = 0;
    }
    return words[at++] / 2 ** 32;
  };
}
