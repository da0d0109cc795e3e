import { createHash } from 'node:crypto';

/** Uniform on [0, 1). */
export type Random = () => number;

/** The same key gives the same numbers everywhere. Marsaglia's xorshift128: fit for demo data only. */
export function seededRandom(...key: (string | number)[]): Random {
  const digest = createHash('sha256').update(JSON.stringify(key)).digest();
  let [x, y, z, w] = [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset));
  return () => {
    const mixed = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w ^= (w >>> 19) ^ mixed ^ (mixed >>> 8);
    return (w >>> 0) / 2 ** 32;
  };
}

/** Standard normal, by the Box-Muller transform. */
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
