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

export const pick = <Item>(random: Random, items: readonly Item[]): Item =>
  items[Math.floor(random() * items.length)];

/** A fresh uniform number with the given chance, and otherwise `shared`. */
export const sometimes = (random: Random, chance: number, shared: number): number =>
  random() < chance ? random() : shared;

/**
 * How easy each example in turn is for one run. As with real models, some are hard for every entry,
 * more are hard for every seed of one entry, and the rest of the errors are the run's own.
 */
export function easeFor(task: string, name: string, seed = 1): Random {
  const everyone = seededRandom('ease', task);
  const entry = seededRandom('ease', task, name);
  const own = seededRandom('ease', task, name, seed);
  return () => sometimes(own, 0.2, sometimes(entry, 0.4, everyone()));
}
