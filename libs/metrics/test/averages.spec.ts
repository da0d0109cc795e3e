import { MetricError, seedSummary, suiteSummary } from '@holdout/metrics';

it("averages the tasks' medians, which is not the median of the runs' averages", () => {
  const suite = suiteSummary([{ seeds: [0, 90, 90] }, { seeds: [60, 0, 60] }]);
  expect(suite).toMatchObject({ median: 75, mean: 50, seeds: [30, 45, 75] });
  expect(suite.sd).toBeCloseTo(Math.sqrt(525), 12);
});

it('weights tasks, and gives a task of weight 0 no share of its group', () => {
  const tasks = [
    { seeds: [10], weight: 3 },
    { seeds: [50], countsAs: 'pair' },
    { seeds: [99], countsAs: 'pair', weight: 0 },
  ];
  expect(suiteSummary(tasks).median).toBe(20);
});

it('gives identical seeds a deviation of exactly 0', () => {
  expect(seedSummary([0.1, 0.1, 0.1])).toMatchObject({ mean: 0.1, sd: 0 });
});

it.each([
  ['no seeds', [{ seeds: [] }]],
  ['a score that is no number', [{ seeds: [NaN] }]],
  ['unequal seeds', [{ seeds: [1, 2] }, { seeds: [1] }]],
  ['no weight', [{ seeds: [1], weight: 0 }]],
  ['a negative weight', [{ seeds: [1] }, { seeds: [1], weight: -1 }]],
])('refuses a suite with %s', (_, tasks) => {
  expect(() => suiteSummary(tasks)).toThrow(MetricError);
});
