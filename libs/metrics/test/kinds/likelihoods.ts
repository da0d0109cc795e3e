import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

export const kind: KindUnderTest = {
  row: fc.record({
    gold: fc
      .array(fc.constantFrom('a', 'cat', 'sat', 'café', '猫'), { minLength: 1, maxLength: 8 })
      .map((words) => words.join(' ')),
    prediction: fc.record({
      logprob: fc.integer({ min: -400, max: -1 }).map((hundredths) => hundredths / 100),
      tokens: fc.integer({ min: 1, max: 12 }),
    }),
  }),
  perfect: () => ({ logprob: 0, tokens: 1 }),
  renamed: ({ gold, prediction }) => ({ gold: gold.toUpperCase(), prediction }),
};
