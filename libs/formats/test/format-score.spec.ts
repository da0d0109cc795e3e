import { decimalsFor, formatInterval, formatScore, intervalEnds } from '@holdout/formats';

const OPEN = Number.MAX_VALUE;

it.each([
  [0.4604583, '0.460458'],
  [0.4631, '0.4631'],
  [1234.5, '1234.5'],
  [1234567.891, '1234567.89'],
  [-0.000123456, '-0.000123456'],
  [2e-9, '2.000e-9'],
  [0, '0'],
])("shows a program's score of %d as %s", (value, text) => {
  expect(formatScore(value, decimalsFor('all', true))).toBe(text);
});

it('keeps fixed decimals for points, and one where a policy rounds', () => {
  expect(formatScore(0.4631, decimalsFor('all'))).toBe('0.46');
  expect(formatScore(46, decimalsFor('public'))).toBe('46.0');
  expect(formatScore(0.234, decimalsFor('public', true))).toBe('0.234');
});

it('tells no interval from one with an open end', () => {
  expect([formatInterval([-OPEN, OPEN]), formatInterval([1, OPEN])]).toEqual(['none', '[1.00, ∞]']);
  expect(intervalEnds([-OPEN, OPEN])).toEqual([null, null]);
  expect(intervalEnds([1, OPEN])).toEqual([1, OPEN]);
});
