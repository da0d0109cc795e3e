import { pick, type Random } from '../apps/cli/src/demo/random.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** Draws invented words by Zipf's law, so that texts share short phrases, as real ones do. */
export function zipfWords(random: Random): (length: number) => string[] {
  const spell = (length: number): string =>
    Array.from({ length }, () => pick(random, LETTERS)).join('');
  // Common words are short, and one in a hundred is not ASCII.
  const vocabulary = Array.from(
    { length: 50_000 },
    (_, rank) => spell(2 + Math.floor(Math.log10(rank + 1) * 1.5)) + (rank % 100 === 50 ? 'é' : ''),
  );
  return (length) =>
    Array.from({ length }, () => vocabulary[Math.floor(vocabulary.length ** random()) - 1]);
}
