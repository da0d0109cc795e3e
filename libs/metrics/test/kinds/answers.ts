import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const RENAMED: Record<string, string> = { red: 'oak', green: 'elm', blue: 'fir', grey: 'yew' };

const answer = fc
  .array(fc.constantFrom(...Object.keys(RENAMED), 'the', '.'), { maxLength: 3 })
  .map((words) => words.join(' '));
const worded = answer.map((text) => `red ${text}`);
const rename = (text: string) => text.replace(/\w+/g, (word) => RENAMED[word] ?? word);

export const kind: KindUnderTest = {
  row: fc.record({
    gold: fc.array(worded, { maxLength: 3 }),
    prediction: fc.oneof(answer, worded),
  }),
  perfect: (gold) => gold[0] ?? '',
  renamed: ({ gold, prediction }) => ({ gold: gold.map(rename), prediction: rename(prediction) }),
};
