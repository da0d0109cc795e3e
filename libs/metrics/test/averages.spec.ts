import { mean, MetricError, seedSummary, suiteSummary } from '@holdout/metrics';
import { GLUE_SUITES, glueSuite } from './glue-suites.js';

// From the ACL 2023 poster for arXiv 2305.03981, and Table 2 of arXiv 1901.11504.
it.each([
  ['MCL', 'glue-dev-9col', '88.5 88.5 92.2 93.4 94.1 70.8 84.0 91.6 91.3', 88.3, 0.1],
  [
    'MCL on eight tasks',
    'glue-dev-8',
    '88.5 88.5 92.2 93.4 94.1 70.8 84.0 91.6 91.3',
    88.238,
    0.001,
  ],
  [
    'MCL ablation',
    'glue-dev-9col',
    '87.9 87.83 92.13 93 93.47 68.81 83.03 91.67 90.93',
    87.64,
    0.01,
  ],
  ['ELECTRA', 'glue-dev-8', '86.9 86.7 91.9 92.6 93.6 66.2 75.1 88.2 89.7', 85.5, 0.1],
  ['RoBERTa', 'glue-dev-8', '85.8 85.5 91.3 92.0 93.7 60.1 68.2 87.3 88.5', 83.3, 0.1],
  [
    'BERT-large',
    'glue-official',
    '86.7 85.9 72.1/89.3 92.7 94.9 60.5 70.1 89.3/85.4 87.6/86.5 65.1',
    80.5,
    0.1,
  ],
  [
    'Human',
    'glue-official',
    '92 92.8 59.5/80.4 91.2 97.8 66.4 93.6 86.3/80.8 92.7/92.6 95.9',
    87.1,
    0.1,
  ],
])('gives the published average of %s', (_, suite, row, published, tolerance) => {
  const cells = row.split(' ').map((cell) => mean(cell.split('/').map(Number)));
  const { median } = suiteSummary(glueSuite(GLUE_SUITES[suite], (_, __, i) => [cells[i]]));
  expect(Math.abs(median - published)).toBeLessThan(tolerance);
});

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
