/** The totals if block b occurred `weights[b]` times. The next call overwrites them. */
export type Weigher = (weights: ArrayLike<number>) => { totals: Float64Array; rows: number };

/** One statistic, in the blocks where it is not 0. */
interface Column {
  blocks: Int32Array;
  sums: Float64Array;
}

/** Neighbouring statistics as the digits of one number, the first lowest. */
interface Packed {
  column: Column;
  /** The base of each digit but the last. */
  bases: number[];
}

const LARGEST_BYTE = 255;

/**
 * `sums` holds `width` statistics for each block in turn. With a thousand classes nearly all are 0,
 * so only the others are visited.
 */
export function weigher(sums: Float64Array, sizes: Int32Array, width: number): Weigher {
  const columns = [...sparseColumns(sums, width), sparse(Float64Array.from(sizes))];
  const apart = columns.map((column): Packed => ({ column, bases: [] }));
  const together = packCounts(columns, sizes.length);
  const all = new Float64Array(width + 1);
  const weighted = { totals: all.subarray(0, width), rows: 0 };
  return (weights) => {
    const packs = weights instanceof Uint8Array ? together : apart;
    for (let pack = 0, at = 0; pack < packs.length; pack++) {
      const { column, bases } = packs[pack];
      let rest = weightedSum(column, weights);
      for (let digit = 0; digit < bases.length; digit++) {
        const higher = Math.floor(rest / bases[digit]);
        all[at++] = rest - higher * bases[digit];
        rest = higher;
      }
      all[at++] = rest;
    }
    weighted.rows = all[width];
    return weighted;
  };
}

/**
 * A plan's weights are bytes, so the weighted sum of a count is a whole number with a known bound.
 * Two or three such fit one double exactly, and then one pass adds them all.
 */
function packCounts(columns: Column[], blocks: number): Packed[] {
  const bounds = columns.map(boundOf);
  const everyBlock = new Int32Array(blocks).map((_, block) => block);
  const packed: Packed[] = [];
  for (let first = 0, end = 1; first < columns.length; first = end++) {
    let room = 2 ** 53 / bounds[first];
    for (; end < columns.length && bounds[end] <= room; end++) room /= bounds[end];
    const digits = new Float64Array(blocks);
    for (let i = first, unit = 1; i < end; unit *= bounds[i++]) {
      const own = columns[i];
      for (let at = 0; at < own.sums.length; at++) digits[own.blocks[at]] += unit * own.sums[at];
    }
    const column = sparse(digits);
    // Counts add up alike in any order, and adding some zeros is quicker than avoiding them.
    const isDense = end > first + 1 && column.blocks.length > blocks / 2;
    packed.push({
      column: isDense ? { blocks: everyBlock, sums: digits } : column,
      bases: bounds.slice(first, end - 1),
    });
  }
  return packed;
}

/** A power of two above any sum that bytes can weigh. It is infinite unless the statistic is a count. */
function boundOf({ sums }: Column): number {
  let total = 0;
  for (let at = 0; at < sums.length; at++) {
    total += Number.isInteger(sums[at]) && sums[at] > 0 ? sums[at] : Infinity;
  }
  let bound = 1;
  while (bound <= LARGEST_BYTE * total && bound < Infinity) bound *= 2;
  return bound;
}

const sparse = (sums: Float64Array): Column => sparseColumns(sums, 1)[0];

function sparseColumns(sums: Float64Array, width: number): Column[] {
  const filled = Array.from({ length: width }, (): number[] => []);
  for (let at = 0, block = 0; at < sums.length; block++) {
    for (let i = 0; i < width; i++) if (sums[at++] !== 0) filled[i].push(block);
  }
  return filled.map((blocks, i) => ({
    blocks: new Int32Array(blocks),
    sums: new Float64Array(blocks.map((block) => sums[block * width + i])),
  }));
}

/** Resampling spends its time here. Four running sums let the processor overlap the additions. */
function weightedSum({ blocks, sums }: Column, weights: ArrayLike<number>): number {
  if (blocks.length === weights.length) return dot(sums, weights);
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < blocks.length; at += 4) {
    a += weights[blocks[at]] * sums[at];
    b += weights[blocks[at + 1]] * sums[at + 1];
    c += weights[blocks[at + 2]] * sums[at + 2];
    d += weights[blocks[at + 3]] * sums[at + 3];
  }
  for (; at < blocks.length; at++) a += weights[blocks[at]] * sums[at];
  return a + b + c + d;
}

/** The same additions in the same order, for a column that is in every block. */
function dot(sums: Float64Array, weights: ArrayLike<number>): number {
  const { length } = sums;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    a += weights[at] * sums[at];
    b += weights[at + 1] * sums[at + 1];
    c += weights[at + 2] * sums[at + 2];
    d += weights[at + 3] * sums[at + 3];
  }
  for (; at < length; at++) a += weights[at] * sums[at];
  return a + b + c + d;
}
