import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const word = fc.record({
  upos: fc.constantFrom('NOUN', 'VERB'),
  head: fc.nat(2),
  deprel: fc.constantFrom('nmod', 'nmod:poss', 'obj'),
});
const rename = (words: any[]) =>
  words.map(({ upos, head, deprel }) => ({ upos: `X${upos}`, head, deprel: `x${deprel}` }));

export const kind: KindUnderTest = {
  row: fc.array(fc.tuple(word, word), { minLength: 1, maxLength: 6 }).map((pairs) => ({
    gold: pairs.map(([gold]) => gold),
    prediction: pairs.map(([, predicted]) => predicted),
  })),
  perfect: (gold) => gold,
  renamed: ({ gold, prediction }) => ({ gold: rename(gold), prediction: rename(prediction) }),
};
