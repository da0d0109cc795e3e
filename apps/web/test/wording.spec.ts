import { shortVerdict, verdict } from '../src/compare/verdict.js';
import { citation } from '../src/entry/citation.js';
import { amount, interval, score, shellWord } from '../src/ui/format.js';

const POINTS = { decimals: 2 };
const TENTHS = { ...POINTS, rounding: { decimals: 1 } };

const comparison: any = {
  a: { name: 'A' },
  b: { name: 'B' },
  statistic: 'median',
  basis: 'all',
  precision: POINTS,
  interval: [1, 3],
  p: 0.01,
  significant: true,
};

it.each([
  [2, 'higher', '“A” is better than “B”.'],
  [-2, 'higher', '“B” is better than “A”.'],
  [2, 'lower', '“B” is better than “A”.'],
  [-2, 'lower', '“A” is better than “B”.'],
] as const)('words a difference of %d where %s is better', (difference, direction, claim) => {
  expect(verdict({ ...comparison, difference }, direction)[0]).toBe(claim);
});

it('claims no more digits than were released, and no sign for a zero', () => {
  expect([score(83.5715, POINTS), score(83.6, TENTHS), score(-0.001, POINTS)]).toEqual([
    '83.57',
    '83.6',
    '0.00',
  ]);
  expect([score(null, POINTS), score(-Number.MAX_VALUE, POINTS)]).toEqual(['–', '−∞']);
  expect([amount(110e6), amount(2.5e21)]).toEqual(['110M', '2.5e21']);
});

it('keeps names as text in a citation and a command', () => {
  const entry: any = {
    id: '12345678-x',
    benchmark: 'b',
    name: '\\input{x} 5%',
    shownAs: 'R&D}',
    receivedAt: '2027',
    phase: 'main',
    track: 'small',
  };
  const result: any = {
    version: 2,
    basis: 'public',
    precision: TENTHS,
    score: { median: -1, interval: [-2, 0] },
  };
  expect(citation(entry, result, 'a_b', 'https://example.org').split('\n')).toEqual([
    '@misc{b-12345678,',
    '  author = {{R\\&D\\textbraceright{}}},',
    '  title = {{\\textbackslash{}input\\textbraceleft{}x\\textbraceright{} 5\\% on a\\_b}},',
    '  year = {2027},',
    '  note = {Median $-$1.0 (95\\% interval $-$2.0 to 0.0), track small, test set version 2, public part (provisional)},',
    '  url = {https://example.org/entries/12345678-x?version=2&basis=public}',
    '}',
  ]);
  expect(shellWord("it's $(x)")).toBe("'it'\\''s $(x)'");
});

it('gives a small significant gap, and its interval, the digits that they need', () => {
  const small = { ...comparison, difference: -0.004, interval: [-0.007, -0.001] };
  expect(verdict(small, 'higher')[1]).toContain(
    'is −0.004, with a 95% interval of −0.007 to −0.001',
  );
});

it('says that there is no interval, and gives no verdict', () => {
  const none = [-Number.MAX_VALUE, Number.MAX_VALUE];
  const untested = { ...comparison, difference: 2, interval: none, p: 1, significant: false };
  expect(verdict(untested, 'higher').join(' ')).toBe(
    'There is no test of “A” against “B”. A’s median minus B’s is 2.00. ' +
      'One or both have no interval, so nothing says whether that is luck.',
  );
  expect(shortVerdict(untested, 'higher')).toBe('Not tested');
  expect(interval([1, Number.MAX_VALUE], POINTS)).toBe('1.00 to ∞');

  const entry: any = {
    id: 'x',
    benchmark: 'b',
    name: 'n',
    shownAs: 't',
    phase: 'main',
    track: 'main',
    receivedAt: '2027',
  };
  const result: any = {
    version: 1,
    basis: 'all',
    precision: { decimals: 6 },
    score: { median: 0.460458, interval: none },
  };
  expect(citation(entry, result, 'b', '')).toContain('{Median 0.460458 (no interval), test set');
});
