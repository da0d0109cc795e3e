/** A plan's weights. They take a megabyte, so a plan keeps only the state that they follow from. */
import type { Draws } from '../kernels/workspace.js';
import { fillWords } from './random.js';

const MOST_KEPT_BYTES = 8 * 2 ** 20;

const recent = new Map<Draws, Uint8Array[]>();
let keptBytes = 0;

/** Moves `state` past the numbers that these draws take. */
export function skipDraws({ resamples, blocks }: Draws, state: Int32Array): void {
  const words = new Uint32Array(blocks);
  for (let resample = 0; resample < resamples; resample++) fillWords(words, state);
}

/** For each resample, how often each block was drawn. */
export function weightsOf(draws: Draws): Uint8Array[] {
  const known = recent.get(draws);
  if (known) return known;
  // A resample's array costs about a hundred bytes beside its weights.
  const bytes = draws.resamples * (draws.blocks + 100);
  if (keptBytes + bytes > MOST_KEPT_BYTES) {
    recent.clear();
    keptBytes = 0;
  }
  const weights = drawWeights(draws);
  recent.set(draws, weights);
  keptBytes += bytes;
  return weights;
}

function drawWeights({ resamples, blocks, state: start }: Draws): Uint8Array[] {
  const state = start.slice();
  const drawn = new Uint8Array(resamples * blocks);
  const words = new Uint32Array(blocks);
  return Array.from({ length: resamples }, (_, resample) =>
    countDraws(drawn.subarray(resample * blocks, (resample + 1) * blocks), fillWords(words, state)),
  );
}

function countDraws(counts: Uint8Array, words: Uint32Array): Uint8Array {
  const { length } = counts;
  for (let draw = 0; draw < length; draw++) {
    // ⌊word · length / 2³²⌋, by halves of the word so that it stays in whole numbers.
    const word = words[draw];
    counts[(Math.imul(word >>> 16, length) + (Math.imul(word & 0xffff, length) >>> 16)) >>> 16]++;
  }
  return counts;
}
