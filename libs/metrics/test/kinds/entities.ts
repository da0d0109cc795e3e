import fc from 'fast-check';
import type { KindUnderTest } from './kind.js';

const tag = fc.constantFrom('O', 'O', 'B-PER', 'I-PER', 'B-LOC', 'I-LOC');
const token = fc.oneof(
  tag.map((same) => [same, same]),
  fc.tuple(tag, tag),
  fc.tuple(fc.constant(-100), tag),
);
const rename = (tags: unknown[]) =>
  tags.map((one) => (typeof one === 'string' ? one.replace('PER', 'agent') : one));

export const kind: KindUnderTest = {
  // With no entity to find, even a perfect prediction scores 0.
  row: fc.tuple(tag, fc.array(token, { maxLength: 6 })).map(([first, rest]) => ({
    gold: ['B-PER', ...rest.map(([gold]) => gold)],
    prediction: [first, ...rest.map(([, predicted]) => predicted)],
  })),
  perfect: (gold) => gold,
  renamed: ({ gold, prediction }) => ({ gold: rename(gold), prediction: rename(prediction) }),
};
