import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

// No stemmer changes these words or their renamed forms.
const word = fc.constantFrom('cat', 'dog', 'act', 'god', 'got', 'coat', '7', 'dog.', 'cat\ngoat');
const text = (minLength: number) =>
  fc.array(word, { minLength, maxLength: 12 }).map((words) => words.join(' '));

const SWAPPED: Record<string, string> = { c: 'g', g: 'c', d: 't', t: 'd', a: 'o', o: 'a' };
const rename = (segment: string) => segment.replace(/[a-z]/g, (letter) => SWAPPED[letter]);

export const kind: KindUnderTest = {
  // A reference of under four words has no 4-gram, and so no perfect BLEU.
  row: fc.record({
    gold: fc.oneof(text(4), fc.array(text(4), { minLength: 1, maxLength: 3 })),
    prediction: text(0),
  }),
  perfect: (gold) => [gold].flat()[0],
  renamed: ({ gold, prediction }) => ({
    gold: Array.isArray(gold) ? gold.map(rename) : rename(gold),
    prediction: rename(prediction),
  }),
};
