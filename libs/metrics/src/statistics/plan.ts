import { type Blocks, MetricError } from '../metric.js';
import { type RandomWords, randomWords } from './random.js';

// Changing these, or the order of the draws, would stop stored replicates from pairing with new ones.
const MOST_BLOCKS = 1024;
const RESAMPLES = 1000;

/** How one task is resampled. Entries that share a plan can be compared in pairs. */
export interface Plan {
  blocks: Blocks;
  /** How many examples, or clusters, were dealt to the blocks. */
  units: number;
  /** For each resample, how often each block was drawn. */
  weights: Uint8Array[];
}

/**
 * `units` has each row's cluster as a number from 0, or -1 to leave the row out. Without clusters,
 * give each row its position. The same units and seed give the same plan.
 */
export function resamplingPlan(
  units: ArrayLike<number>,
  seed: Uint8Array,
  mostBlocks = MOST_BLOCKS,
): Plan {
  return resamplingPlans([units], seed, mostBlocks)[0];
}

/**
 * A plan for each of several parts of a task. Those with equally many blocks share their weights, so
 * the replicates of two parts must never be combined.
 */
export function resamplingPlans(
  parts: readonly ArrayLike<number>[],
  seed: Uint8Array,
  mostBlocks = MOST_BLOCKS,
): Plan[] {
  const random = randomWords(seed);
  const byCount = new Map<number, Uint8Array[]>();
  return parts.map((units) => {
    const { of, count: unitCount } = numberUnits(units);
    const count = Math.max(1, Math.min(unitCount, mostBlocks, MOST_BLOCKS));
    dealUnits(of, count, random(new Uint32Array(unitCount)));
    const weights = byCount.get(count) ?? drawWeights(count, random);
    byCount.set(count, weights);
    return { blocks: { count, of }, units: unitCount, weights };
  });
}

function drawWeights(count: number, random: RandomWords): Uint8Array[] {
  const drawn = new Uint8Array(RESAMPLES * count);
  const words = new Uint32Array(count);
  return Array.from({ length: RESAMPLES }, (_, resample) =>
    countDraws(drawn.subarray(resample * count, (resample + 1) * count), random(words)),
  );
}

/**
 * Replaces each row's unit by its block: Fisher and Yates's shuffle, of blocks that get equally many
 * units. It takes a word for each unit.
 */
function dealUnits(of: Int32Array, blocks: number, words: Uint32Array): void {
  const blockOfUnit = new Int32Array(words.length);
  for (let unit = 0; unit < words.length; unit++) {
    const other = ((words[unit] / 2 ** 32) * (unit + 1)) | 0;
    blockOfUnit[unit] = blockOfUnit[other];
    blockOfUnit[other] = unit % blocks;
  }
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) of[row] = blockOfUnit[of[row]];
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

/** Numbers the units from 0 without gaps, in the order in which they appear. */
function numberUnits(units: ArrayLike<number>): { of: Int32Array; count: number } {
  const of = new Int32Array(units.length);
  // An array serves the usual small numbers at a fraction of a map's time and memory.
  const small = new Int32Array(units.length).fill(-1);
  const large = new Map<number, number>();
  let count = 0;
  for (let row = 0; row < units.length; row++) {
    const unit = units[row];
    if (!Number.isInteger(unit) || unit < -1) {
      throw new MetricError(`The unit of row ${row} must be a whole number from -1 up.`);
    }
    if (unit < 0) {
      of[row] = -1;
    } else if (unit < small.length) {
      if (small[unit] < 0) small[unit] = count++;
      of[row] = small[unit];
    } else {
      of[row] = large.get(unit) ?? count++;
      large.set(unit, of[row]);
    }
  }
  return { of, count };
}
