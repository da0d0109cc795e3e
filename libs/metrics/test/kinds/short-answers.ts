import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const RENAMED: Record<string, string> = { red: 'oak', blue: 'fir', 1: '7', 2: '8', 3: '9' };

const number = fc.constantFrom('1', '2', '3');
const words = fc.constantFrom('red', 'red blue', 'the blue');
const rename = (text: string) => text.replace(/\w+/g, (word) => RENAMED[word] ?? word);

export const kind: KindUnderTest = {
  row: fc.record({
    gold: fc.tuple(number, words),
    prediction: fc.array(fc.oneof(number, words, fc.constant('')), { minLength: 1, maxLength: 3 }),
  }),
  perfect: ([first]) => [first],
  renamed: ({ gold, prediction }) => ({
    gold: gold.map(rename),
    prediction: prediction.map(rename),
  }),
};
