import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const LETTERS = ['A', 'B', 'C'];
const three = <Value>(one: fc.Arbitrary<Value>) => fc.array(one, { minLength: 3, maxLength: 3 });

const output = fc.oneof(
  fc.constantFrom(...LETTERS, '', 'unsure'),
  three(fc.integer({ min: -9, max: -1 })),
);

export const kind: KindUnderTest = {
  row: fc.record({
    gold: fc.record({ answer: fc.nat(2), lengths: three(fc.integer({ min: 1, max: 5 })) }),
    prediction: fc.array(output, { minLength: 1, maxLength: 3 }),
  }),
  perfect: ({ answer }) => [LETTERS[answer]],
  // A letter and its index name one choice.
  renamed: ({ gold, prediction }) => ({
    gold,
    prediction: prediction.map((one: string) =>
      LETTERS.includes(one) ? String(LETTERS.indexOf(one)) : one,
    ),
  }),
};
