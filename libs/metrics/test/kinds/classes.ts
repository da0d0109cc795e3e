import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const label = fc.nat(3);
/** Class 1 keeps its name, since it is the positive one. */
const NEW_NAMES = [3, 1, 0, 2];

export const kind: KindUnderTest = {
  row: fc.record({ gold: label, prediction: label }),
  perfect: (gold) => gold,
  renamed: ({ gold, prediction }) => ({ gold: NEW_NAMES[gold], prediction: NEW_NAMES[prediction] }),
};
