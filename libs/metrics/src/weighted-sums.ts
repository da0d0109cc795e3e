/** The totals if block b occurred `weights[b]` times. The next call overwrites them. */
export type Weigher = (weights: ArrayLike<number>) => { totals: Float64Array; rows: number };

/** One statistic, in the blocks where it is not 0. */
interface Column {
  blocks: Int32Array;
  sums: Float64Array;
}

/**
 * `sums` holds `width` statistics for each block in turn. With a thousand classes nearly all are 0,
 * so only the others are visited.
 */
export function weigher(sums: Float64Array, sizes: Int32Array, width: number): Weigher {
  const columns = sparseColumns(sums, width);
  const [sizeColumn] = sparseColumns(Float64Array.from(sizes), 1);
  const totals = new Float64Array(width);
  return (weights) => {
    for (let i = 0; i < width; i++) totals[i] = weightedSum(columns[i], weights);
    return { totals, rows: weightedSum(sizeColumn, weights) };
  };
}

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
