import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const flipped = (group: number[]) => group.map((one) => 1 - one);

/** A group's gold is one class, as a minimal pair's is, so that perfect predictions agree too. */
export const kind: KindUnderTest = {
  row: fc
    .tuple(fc.nat(1), fc.array(fc.nat(1), { maxLength: 3 }))
    .map(([label, prediction]) => ({ gold: prediction.map(() => label), prediction })),
  perfect: (gold) => gold,
  renamed: ({ gold, prediction }) => ({ gold: flipped(gold), prediction: flipped(prediction) }),
};
