import { MetricError } from '../metric.js';

/** Numbers from 0 up to 1, by Chris Doty-Humphrey's sfc32. Stored replicates rely on this sequence. */
export function seededRandom(seed: Uint8Array): () => number {
  if (seed.length === 0) throw new MetricError('A seed needs one or more bytes.');
  const state = new Int32Array(4);
  seed.forEach((byte, at) => (state[(at >> 2) % 4] ^= byte << (8 * (at % 4))));
  const next = (): number => {
    const output = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + output;
    return (output >>> 0) / 2 ** 32;
  };
  // Similar seeds give similar numbers at first.
  for (let round = 0; round < 20; round++) next();
  return next;
}
