import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

/** Rows tie with each other, but no label ties within a row, where the labels' order would decide. */
const SHARES = [
  [0.1, 0.2, 0.3, 0.4],
  [0, 0.05, 0.2, 0.75],
  [0.01, 0.02, 0.07, 0.9],
];
const prediction = fc
  .constantFrom(...SHARES)
  .chain((all) => fc.shuffledSubarray(all, { minLength: 4 }));

export const kind: KindUnderTest = {
  row: fc.record({ gold: fc.nat(3), prediction }),
  perfect: (gold) => [0, 1, 2, 3].map((label) => Number(label === gold)),
  renamed: ({ gold, prediction }) => ({ gold: 3 - gold, prediction: prediction.toReversed() }),
};
