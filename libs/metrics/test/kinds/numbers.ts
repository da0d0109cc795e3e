import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const value = fc.integer({ min: -9, max: 9 }).map((tenths) => tenths / 10);

export const kind: KindUnderTest = {
  row: fc.record({ gold: value, prediction: value }),
  perfect: (gold) => gold,
  // Renaming numbers means changing their units. Distances allow only a new zero and a new sign.
  renamed: ({ gold, prediction }, { range }) =>
    range[0] === -1
      ? { gold: 4 * gold + 16, prediction: prediction / 2 - 1 }
      : { gold: 16 - gold, prediction: 16 - prediction },
};
