import fc from 'fast-check';
import { weigher } from '../src/weighted-sums.js';

const BLOCKS = 6;

const ofBlocks = <Value>(value: fc.Arbitrary<Value>) =>
  fc.array(value, { minLength: BLOCKS, maxLength: BLOCKS });

const statistic = fc.oneof(
  ...[0, 1, 300, 2 ** 17, 2 ** 44, 2 ** 53 - 1].map((max) => ofBlocks(fc.integer({ min: 0, max }))),
  ofBlocks(fc.integer({ min: -3, max: 3 })),
  ofBlocks(fc.double({ min: 0, max: 9, noNaN: true })),
);

it('weighs by bytes, for which it packs counts together, exactly as by other numbers', () => {
  const property = fc.property(
    fc.array(statistic, { minLength: 1 }),
    ofBlocks(fc.nat(1000)),
    ofBlocks(fc.oneof(fc.nat(255), fc.constant(255))),
    (columns, sizes, weights) => {
      const sums = Float64Array.from(sizes.flatMap((_, block) => columns.map((own) => own[block])));
      const weigh = () => weigher(sums, Int32Array.from(sizes), columns.length);
      expect(weigh()(Uint8Array.from(weights))).toEqual(weigh()(weights));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
