// The inner loops of resampling, in AssemblyScript. A `usize` is an address in workspace.ts's memory.
//
// They work on a tile of eight resamples: for each block in turn, eight bytes that say how often each
// resample drew it. A lane of a vector belongs to one resample, and does the arithmetic of the plain
// code in its order, so every digit is the same.

const LANES: usize = 8;

/** Draws a tile as draws.ts does, and moves on the four words of random.ts's `state`. */
export function drawTile(tile: usize, blocks: u32, state: usize): void {
  memory.fill(tile, 0, blocks * LANES);
  let a = load<u32>(state, 0);
  let b = load<u32>(state, 4);
  let c = load<u32>(state, 8);
  let counter = load<u32>(state, 12);
  for (let lane = tile; lane < tile + LANES; lane++) {
    for (const last = counter + blocks; counter != last; counter++) {
      const word = a + b + counter;
      a = b ^ (b >>> 9);
      b = c + (c << 3);
      c = rotl(c, 21) + word;
      const drawn = lane + usize((u64(word) * u64(blocks)) >>> 32) * LANES;
      store<u8>(drawn, load<u8>(drawn) + 1);
    }
  }
  store<u32>(state, a, 0);
  store<u32>(state, b, 4);
  store<u32>(state, c, 8);
  store<u32>(state, counter, 12);
}

/** A column, as weighted-sums.ts lays it out. `blocks` has 16 bits for each of its `sums`. */
@unmanaged
class Column {
  blocks: usize;
  sums: usize;
  length: usize;
  /** How many running sums add up its doubles. With 0, its sums are 16-bit counts. */
  strands: usize;
}

/** Leaves eight doubles in `totals` for each column. */
export function weighColumns(tile: usize, columns: usize, width: usize, totals: usize): void {
  for (let at: usize = 0; at < width; at++, totals += LANES * 8) {
    const column = changetype<Column>(columns + at * offsetof<Column>());
    if (column.strands == 0) weighCounts(tile, column, totals);
    else weighDoubles(tile, column, totals);
  }
}

/** Whole numbers add up alike in any order. This takes two at a time, so a 0 follows an odd length. */
function weighCounts(tile: usize, column: Column, totals: usize): void {
  const blocks = column.blocks;
  const sums = column.sums;
  let low = i32x4.splat(0);
  let high = low;
  for (let at: usize = 0, end = column.length * 2; at < end; at += 4) {
    const first = v128.load64_zero(tile + load<u16>(blocks + at) * LANES);
    const second = v128.load64_zero(tile + load<u16>(blocks + at, 2) * LANES);
    const pairs = i8x16.shuffle(
      first,
      second,
      0,
      16,
      1,
      17,
      2,
      18,
      3,
      19,
      4,
      20,
      5,
      21,
      6,
      22,
      7,
      23,
    );
    const counts = v128.load32_splat(sums + at);
    low = i32x4.add(low, i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(pairs), counts));
    high = i32x4.add(high, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(pairs), counts));
  }
  v128.store(totals, lowDoubles(low), 0);
  v128.store(totals, highDoubles(low), 16);
  v128.store(totals, lowDoubles(high), 32);
  v128.store(totals, highDoubles(high), 48);
}

/** The sums are dealt to the strands in turn, and the first takes those that are left over. */
function weighDoubles(tile: usize, column: Column, totals: usize): void {
  const blocks = column.blocks;
  const sums = column.sums;
  const strands = column.strands;
  const dealt = column.length - (column.length % strands);
  memory.fill(totals, 0, LANES * 8);
  for (let strand: usize = 0; strand < strands; strand++) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    const end = strand == 0 ? column.length : dealt;
    for (let at = strand; at < end; at += at < dealt ? strands : 1) {
      const weights = v128.load8x8_u(tile + load<u16>(blocks + at * 2) * LANES);
      const low = i32x4.extend_low_i16x8_u(weights);
      const high = i32x4.extend_high_i16x8_u(weights);
      const sum = v128.load64_splat(sums + at * 8);
      a = f64x2.add(a, f64x2.mul(lowDoubles(low), sum));
      b = f64x2.add(b, f64x2.mul(highDoubles(low), sum));
      c = f64x2.add(c, f64x2.mul(lowDoubles(high), sum));
      d = f64x2.add(d, f64x2.mul(highDoubles(high), sum));
    }
    addTo(totals, a);
    addTo(totals + 16, b);
    addTo(totals + 32, c);
    addTo(totals + 48, d);
  }
}

// Spearman's correlation ranks the rows again, for two resamples at a time. These keep a pair of
// doubles for each block or tie group, and take lists of 32-bit positions.

/** Leaves in `weights` the two resamples that start at `lane`, an address in a tile's first block. */
export function takePair(lane: usize, blocks: usize, weights: usize): void {
  for (let block: usize = 0; block < blocks; block++) {
    const words = i16x8.extend_low_i8x16_u(v128.load16_splat(lane + block * LANES));
    v128.store(weights + block * 16, lowDoubles(i32x4.extend_low_i16x8_u(words)));
  }
}

/** As spearman.ts's `rankGroups`. `blocks` has the block of each row, group after group. */
export function rankGroups(
  weights: usize,
  blocks: usize,
  ends: usize,
  groups: usize,
  total: usize,
  ranks: usize,
  squares: usize,
): void {
  const half = f64x2.splat(0.5);
  let before = f64x2.mul(f64x2.neg(v128.load(total)), half);
  let sum = f64x2.splat(0);
  for (let group: usize = 0, place: usize = 0; group < groups; group++) {
    let own = f64x2.splat(0);
    for (const end = load<u32>(ends + group * 4); place < end; place++) {
      own = f64x2.add(own, pairAt(weights, blocks, place));
    }
    const rank = f64x2.add(before, f64x2.mul(own, half));
    v128.store(ranks + group * 16, rank);
    sum = f64x2.add(sum, f64x2.mul(f64x2.mul(own, rank), rank));
    before = f64x2.add(before, own);
  }
  v128.store(squares, sum);
}

/** As spearman.ts's `sumProducts`. */
export function sumProducts(
  weights: usize,
  blocks: usize,
  rows: usize,
  groupA: usize,
  ranksA: usize,
  groupB: usize,
  ranksB: usize,
  products: usize,
): void {
  let sum = f64x2.splat(0);
  for (let row: usize = 0; row < rows; row++) {
    const weighted = f64x2.mul(pairAt(weights, blocks, row), pairAt(ranksA, groupA, row));
    sum = f64x2.add(sum, f64x2.mul(weighted, pairAt(ranksB, groupB, row)));
  }
  v128.store(products, sum);
}

/** `pairs[positions[at]]` */
function pairAt(pairs: usize, positions: usize, at: usize): v128 {
  return v128.load(pairs + load<i32>(positions + at * 4) * 16);
}

function lowDoubles(words: v128): v128 {
  return f64x2.convert_low_i32x4_s(words);
}

function highDoubles(words: v128): v128 {
  return lowDoubles(i64x2.shuffle(words, words, 1, 1));
}

function addTo(pair: usize, more: v128): void {
  v128.store(pair, f64x2.add(v128.load(pair), more));
}
