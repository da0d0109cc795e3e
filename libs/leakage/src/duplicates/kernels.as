// The inner loops of the search for near matches, in AssemblyScript. A `usize` is an address.
// signature.ts and sketches.ts say what they compute, and do the same where WebAssembly cannot run.

const GRAM: usize = 5;
const BANDS: usize = 32;
const SKETCH_BYTES: usize = 32;

/** grams.ts's `mix`, of four numbers. */
function mix(value: v128): v128 {
  let x = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x85ebca6b));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** Decodes UTF-16 to four bytes for each code point, and returns where those end. */
function decode(text: usize, length: usize, points: usize): usize {
  for (const end = text + 2 * length; text < end; text += 2, points += 4) {
    let point = u32(load<u16>(text));
    if (point >> 10 == 0x36 && text + 2 < end && load<u16>(text, 2) >> 10 == 0x37) {
      text += 2;
      point = 0x10000 + ((point & 0x3ff) << 10) + (load<u16>(text) & 0x3ff);
    }
    store<u32>(points, point);
  }
  return points;
}

/** Replaces each code point by the hash of the gram that it starts. It may write 12 bytes past `end`. */
function hashGrams(points: usize, end: usize): void {
  for (; points < end; points += 16) {
    let hash = i32x4.splat(0);
    for (let step: usize = 0; step < GRAM; step++) {
      hash = i32x4.mul(v128.xor(hash, v128.load(points + 4 * step)), i32x4.splat(0x9e3779b1));
    }
    v128.store(points, mix(hash));
  }
}

/** One bit of each lane of four vectors. */
function gather(a: v128, b: v128, c: v128, d: v128, bit: i32): i32 {
  return (
    i32x4.bitmask(i32x4.shl(a, 31 - bit)) |
    (i32x4.bitmask(i32x4.shl(b, 31 - bit)) << 4) |
    (i32x4.bitmask(i32x4.shl(c, 31 - bit)) << 8) |
    (i32x4.bitmask(i32x4.shl(d, 31 - bit)) << 12)
  );
}

/** Signs four bands at a time, one in each lane. `grams` is room for `length + 4` numbers. */
export function sign(text: usize, length: usize, grams: usize, signature: usize): void {
  const end = decode(text, length, grams) - 4 * (GRAM - 1);
  hashGrams(grams, end);
  const one = i32x4.splat(1);
  for (let band: usize = 0; band < BANDS; band += 4) {
    const bands = i32x4.add(i32x4.splat(i32(band)), i32x4(0, 1, 2, 3));
    const first = i32x4.shl(bands, 2);
    const timesA = v128.or(mix(i32x4.add(first, i32x4.splat(1))), one);
    const timesB = v128.or(mix(i32x4.add(first, i32x4.splat(2))), one);
    const timesC = v128.or(mix(i32x4.add(first, i32x4.splat(3))), one);
    const timesD = v128.or(mix(i32x4.add(first, i32x4.splat(4))), one);
    let a = i32x4.splat(-1);
    let b = a;
    let c = a;
    let d = a;
    for (let gram = grams; gram < end; gram += 4) {
      const hash = v128.load32_splat(gram);
      a = i32x4.min_u(a, i32x4.mul(hash, timesA));
      b = i32x4.min_u(b, i32x4.mul(hash, timesB));
      c = i32x4.min_u(c, i32x4.mul(hash, timesC));
      d = i32x4.min_u(d, i32x4.mul(hash, timesD));
    }
    a = i32x4.shr_u(a, 1);
    b = i32x4.shr_u(b, 1);
    c = i32x4.shr_u(c, 1);
    d = i32x4.shr_u(d, 1);
    const keys = mix(v128.xor(mix(v128.xor(mix(v128.xor(mix(v128.xor(a, bands)), b)), c)), d));
    v128.store(signature + 4 * band, keys);

    a = mix(a);
    b = mix(b);
    c = mix(c);
    d = mix(d);
    const sketch = signature + 4 * BANDS + band / 2;
    store<u16>(sketch, gather(a, b, c, d, 0));
    store<u16>(sketch, gather(a, b, c, d, 1), SKETCH_BYTES / 2);
  }
}

/** In how many of their MinHashes two sketches differ. */
function differences(a: usize, b: usize): i32 {
  const low = (load<u64>(a) ^ load<u64>(b)) | (load<u64>(a, 16) ^ load<u64>(b, 16));
  const high = (load<u64>(a, 8) ^ load<u64>(b, 8)) | (load<u64>(a, 24) ^ load<u64>(b, 24));
  return i32(popcnt(low) + popcnt(high));
}

/**
 * Lists the places in `texts` of those whose sketch is within `most` of sketch `a` or `b`, and returns
 * how many they are. The sketches start at address 0.
 */
export function screen(
  texts: usize,
  count: usize,
  a: usize,
  b: usize,
  most: i32,
  places: usize,
): usize {
  let found: usize = 0;
  for (let at: usize = 0; at < count; at++) {
    const sketch = load<u32>(texts + 4 * at) * SKETCH_BYTES;
    if (min(differences(a, sketch), differences(b, sketch)) > most) continue;
    store<u32>(places + 4 * found++, at);
  }
  return found;
}
