import { verdict } from '../src/compare/verdict.js';
import { citation } from '../src/entry/citation.js';
import { amount, score, shellWord } from '../src/ui/format.js';

const comparison: any = {
  a: { name: 'A' },
  b: { name: 'B' },
  statistic: 'median',
  basis: 'all',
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
  expect([score(83.5715, 'all'), score(83.6, 'public'), score(-0.001, 'all')]).toEqual([
    '83.57',
    '83.6',
    '0.00',
  ]);
  expect([score(null, 'all'), score(-Number.MAX_VALUE, 'all')]).toEqual(['–', '−∞']);
  expect([amount(110e6), amount(2.5e21)]).toEqual(['110M', '2.5e21']);
});

it('keeps names as text in a citation and a command', () => {
  const entry: any = {
    id: '12345678-x',
    benchmark: 'b',
    name: '\\input{x} 5%',
    team: { name: 'R&D}' },
    receivedAt: '2027',
  };
  const result: any = { version: 2, basis: 'public', score: { median: -1, interval: [-2, 0] } };
  expect(citation(entry, result, 'a_b', 'https://example.org').split('\n')).toEqual([
    '@misc{b-12345678,',
    '  author = {{R\\&D\\textbraceright{}}},',
    '  title = {{\\textbackslash{}input\\textbraceleft{}x\\textbraceright{} 5\\% on a\\_b}},',
    '  year = {2027},',
    '  note = {Median $-$1.0 (95\\% interval $-$2.0 to 0.0), test set version 2, public part (provisional)},',
    '  url = {https://example.org/entries/12345678-x?version=2&basis=public}',
    '}',
  ]);
  expect(shellWord("it's $(x)")).toBe("'it'\\''s $(x)'");
});
