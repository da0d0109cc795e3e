import { Field } from '../src/ranking/field.js';
import { comparable, frontier, ranksOf, sorted } from '../src/ranking/rank.js';

const entries = (...rows: [name: string, value: number, parameters?: number][]) =>
  rows.map(([name, value, parameters]) => ({
    name,
    teamId: name[0],
    value: comparable(value),
    declared: { parameters },
  }));
const names = (listed: { name: string }[]) => listed.map(({ name }) => name);

const board = entries(['a1', 70], ['b1', 80], ['a2', 80], ['c1', 60]);

it('gives equal scores one rank, lists the earlier first, and skips the shared places', () => {
  expect(names(sorted(board, 'higher'))).toEqual(['b1', 'a2', 'a1', 'c1']);
  expect(ranksOf(sorted(board, 'higher'))).toEqual([1, 1, 3, 4]);
});

it("keeps each team's best entry, by the metric's direction", () => {
  const field = new Field({ kind: 'open' } as any, board as any);
  const placed = board.map((entry, position) => ({ ...entry, position, hasRange: true }));
  const best = (direction) => field.best(sorted(placed, direction));
  expect(names(best('higher'))).toEqual(['b1', 'a2', 'c1']);
  expect(names(best('lower'))).toEqual(['c1', 'a1', 'b1']);
});

it('does not rank by rounding error', () => {
  const tied = sorted(entries(['a', 0.3], ['b', 0.1 + 0.2]), 'higher');
  expect([names(tied), ranksOf(tied)]).toEqual([
    ['a', 'b'],
    [1, 1],
  ]);
});

it('finds the entries that are best for their budget', () => {
  const sized = entries(
    ['unstated', 95],
    ['large', 90, 300],
    ['wasteful', 85, 400],
    ['same size as large', 84, 300],
    ['equalled for less', 80, 200],
    ['base', 80, 100],
    ['twin of base', 80, 100],
    ['tiny', 60, 0],
  );
  const by = (budget) => frontier(sized, ({ declared }) => declared[budget] ?? Infinity);
  expect(names(by('parameters'))).toEqual(['large', 'base', 'twin of base', 'tiny']);
  expect(by('flops')).toEqual([]);
});
