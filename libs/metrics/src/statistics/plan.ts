import type { Draws } from '../kernels/workspace.js';
import { type Blocks, MetricError } from '../metric.js';
import { skipDraws, weightsOf } from './draws.js';
import { fillWords, randomState } from './random.js';

// Changing these, or the order of the draws, would stop stored replicates from pairing with new ones.
const MOST_BLOCKS = 1024;
const RESAMPLES = 1000;

/** How one task is resampled. Entries that share a plan can be compared in pairs. */
export interface Plan {
  blocks: Blocks;
  /** How many examples, or clusters, were dealt to the blocks. */
  units: number;
  /** For each resample, how often each block was drawn. They are drawn when they are read. */
  weights: Uint8Array[];
}

const DRAWS = new WeakMap<Plan, Draws>();

/** What a plan's weights follow from, unless a caller made or changed the plan. */
export const drawsOf = (plan: Plan): Draws | undefined => DRAWS.get(plan);

/** `plan.weights.length`, without drawing them. */
export const resamplesOf = (plan: Plan): number => drawsOf(plan)?.resamples ?? plan.weights.length;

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
  const state = randomState(seed);
  const byCount = new Map<number, Draws>();
  return parts.map((units, part) => {
    const { of, count: unitCount } = numberUnits(units);
    const count = Math.max(1, Math.min(unitCount, mostBlocks, MOST_BLOCKS));
    dealUnits(of, count, fillWords(new Uint32Array(unitCount), state));
    let draws = byCount.get(count);
    if (!draws) {
      draws = { resamples: RESAMPLES, blocks: count, state: state.slice() };
      byCount.set(count, draws);
      if (part < parts.length - 1) skipDraws(draws, state);
    }
    return planOf({ count, of }, unitCount, draws);
  });
}

function planOf(blocks: Blocks, units: number, draws: Draws): Plan {
  const plan: Plan = {
    blocks,
    units,
    get weights() {
      return weightsOf(draws);
    },
    set weights(value) {
      DRAWS.delete(plan);
      Object.defineProperty(plan, 'weights', { value, writable: true });
    },
  };
  DRAWS.set(plan, draws);
  return plan;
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
