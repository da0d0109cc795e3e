import { rank } from '../src/ranking/rank.js';

const entries = (...rows: [string, string, number][]) =>
  rows.map(([evaluationId, teamId, score]) => ({ evaluationId, teamId, score }));

const board = entries(['a1', 'a', 70], ['b1', 'b', 80], ['a2', 'a', 80], ['c1', 'c', 60]);

it('gives equal scores one rank, lists the earlier first, and skips the shared places', () => {
  expect(rank(board, 'higher', 'all')).toEqual({
    evaluationIds: ['b1', 'a2', 'a1', 'c1'],
    ranks: [1, 1, 3, 4],
  });
});

it("keeps each team's best entry, by the metric's direction", () => {
  expect(rank(board, 'higher', 'best').evaluationIds).toEqual(['b1', 'a2', 'c1']);
  expect(rank(board, 'lower', 'best').evaluationIds).toEqual(['c1', 'a1', 'b1']);
});

it('does not rank by rounding error', () => {
  const tied = entries(['first', 'a', 0.3], ['second', 'b', 0.1 + 0.2]);
  expect(rank(tied, 'higher', 'all')).toEqual({
    evaluationIds: ['first', 'second'],
    ranks: [1, 1],
  });
});
