import { mayShowErrors } from '../src/index.js';

it.each([
  ['full', 2, [], true],
  ['full', 1, [], false],
  ['full', 2, ['open'], false],
  ['rounded', 2, [], false],
  ['sealed', 2, [], false],
  ['blind', 2, [], false],
] as const)(
  "under %s, on version %i of which %j is withheld, a team may read a program's error: %s",
  (feedback, version, withheld, expected) => {
    const phase = { feedback, liveVersion: 2 };
    expect(mayShowErrors(phase, { version, withheld: [...withheld] })).toBe(expected);
  },
);
