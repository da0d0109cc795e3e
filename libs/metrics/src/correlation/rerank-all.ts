import { LANES, type Workspace } from '../kernels/workspace.js';
import { columnsOf, weighAll } from '../weighted-sums.js';
import type { TieGroups } from './ties.js';

/** The bytes of two doubles: the kernels rank two resamples at a time. */
const PAIR = 16;

/** Ranks both sides in each resample, and gives `visit` the weighted sums of the ranks' products. */
export function rerankAll(
  space: Workspace,
  a: TieGroups,
  b: TieGroups,
  blockOf: Int32Array,
  visit: (resample: number, xy: number, xx: number, yy: number) => void,
): void {
  const { kernels, tiles, blocks } = space;
  const totals = space.put(Float64Array, totalWeights(space, blockOf));
  // A row that is left out is in block -1, whose weights stay 0.
  const weights = space.put(Float64Array, new Float64Array(2 * (blocks + 1))) + PAIR;
  const rowBlocks = space.put(Int32Array, blockOf);
  const [x, y] = [a, b].map(({ of, order, ends }) => ({
    of: space.put(Int32Array, of),
    blocks: space.put(
      Int32Array,
      order.map((row) => blockOf[row]),
    ),
    ends: space.put(Int32Array, ends),
    groups: ends.length,
    ranks: space.allocate(ends.length * PAIR),
  }));
  const xy = space.allocate(3 * PAIR);
  const [xx, yy] = [xy + PAIR, xy + 2 * PAIR];
  const sums = space.doubles(xy, 6);

  for (let at = 0; at < tiles.length * LANES; at += 2) {
    const total = totals + at * 8;
    kernels.takePair(tiles[Math.floor(at / LANES)] + (at % LANES), blocks, weights);
    kernels.rankGroups(weights, x.blocks, x.ends, x.groups, total, x.ranks, xx);
    kernels.rankGroups(weights, y.blocks, y.ends, y.groups, total, y.ranks, yy);
    kernels.sumProducts(weights, rowBlocks, blockOf.length, x.of, x.ranks, y.of, y.ranks, xy);
    visit(at, sums[0], sums[2], sums[4]);
    visit(at + 1, sums[1], sums[3], sums[5]);
  }
}

/** How many rows each resample has. */
function totalWeights(space: Workspace, blockOf: Int32Array): Float64Array {
  const sizes = new Int32Array(space.blocks);
  for (const block of blockOf) if (block >= 0) sizes[block]++;
  const [total, totals] = [new Float64Array(1), new Float64Array(space.tiles.length * LANES)];
  weighAll(space, columnsOf(sizes, 1), total, () => total[0], totals);
  return totals;
}
