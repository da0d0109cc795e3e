import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const set = (minLength: number) => fc.array(fc.nat(3), { minLength, maxLength: 4 });
const rename = (labels: number[]) => labels.map((label) => [3, 2, 0, 1][label]);

export const kind: KindUnderTest = {
  // With no label to find, even a perfect prediction scores 0.
  row: fc.oneof(
    fc.record({ gold: set(1), prediction: set(0) }),
    set(1).map((gold) => ({ gold, prediction: gold })),
  ),
  perfect: (gold) => gold,
  renamed: ({ gold, prediction }) => ({ gold: rename(gold), prediction: rename(prediction) }),
};
