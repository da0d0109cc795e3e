import { pick, type Random, seededRandom } from './random.js';

/** A word of no language. */
export const inventWord = (random: Random): string =>
  Array.from(
    { length: 2 + Math.floor(random() * 2) },
    () => pick(random, [...'bdfgklmnprstvz']) + pick(random, [...'aeiou']),
  ).join('');

/** Sentences of 8 to 16 such words. The same key gives the same ones. */
export function inventSentences(key: string, count: number): string[][] {
  const random = seededRandom('sentences', key);
  return Array.from({ length: count }, () =>
    Array.from({ length: 8 + Math.floor(random() * 9) }, () => inventWord(random)),
  );
}

export const spoken = (sentences: string[][]): string[] =>
  sentences.map((words) => words.join(' '));
