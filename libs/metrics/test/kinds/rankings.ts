import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const DOCUMENTS = [...'abcdefghijkl'];

// A common prefix keeps the order of ids, which breaks ties.
const rename = (document: string) => `doc#${document}`;
const renameKeys = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([document, value]) => [rename(document), value]));
const valuesOf = (min: number, max: number) =>
  fc.dictionary(fc.constantFrom(...DOCUMENTS), fc.integer({ min, max }));

export const kind: KindUnderTest = {
  row: fc.record({
    gold: valuesOf(-1, 3),
    prediction: fc.oneof(fc.shuffledSubarray(DOCUMENTS), valuesOf(0, 4)),
  }),
  perfect: (gold) => Object.keys(gold).sort((a, b) => gold[b] - gold[a]),
  renamed: ({ gold, prediction }) => ({
    gold: renameKeys(gold),
    prediction: Array.isArray(prediction) ? prediction.map(rename) : renameKeys(prediction),
  }),
};
