import type { Schemas } from '@holdout/client';
import { decimalsFor, formatScore, quote } from '@holdout/formats';
import { formatInterval, ONE_RUN, table } from './table.js';

export type NamedComparison = Omit<Schemas['Comparison'], 'a' | 'b' | 'version'> &
  Record<'a' | 'b', { name: string }>;

type Test = Schemas['Comparison']['tasks'][string];

export function renderComparison(comparison: NamedComparison): string {
  const { a, b, statistic, tasks, difference, significant } = comparison;
  const decimals = decimalsFor(comparison.basis);
  const row = (name: string, test: Test): string[] => [
    name,
    formatScore(test.difference, decimals),
    formatInterval(test.interval, decimals),
    test.p < 0.001 ? '<0.001' : test.p.toFixed(3),
    test.significant ? 'significant' : 'not distinguishable',
  ];
  const perTask = Object.entries(tasks).map(([name, test]) => row(name, test));
  const header = ['Task', 'A - B', '95% interval', 'p', ''];
  const rows = [header, ...(perTask.length > 1 ? perTask : []), row('Score', comparison)];
  const [first, second] = [quote(a.name), quote(b.name)];
  return [
    table(rows, (column) => column === 0 || column === 4),
    '',
    significant
      ? `The ${statistic} of ${first} is ${formatScore(Math.abs(difference), decimals)} ${difference > 0 ? 'above' : 'below'} that of ${second}.`
      : `${first} and ${second} are not distinguishable by their ${statistic}s.`,
    ...(comparison.basis === 'all'
      ? []
      : [`This is on the ${comparison.basis} part of the test set.`]),
    ...(perTask.length > 1
      ? ["The tasks' p-values are corrected by Holm's method; their intervals are not."]
      : []),
    ...(comparison.seedVarianceIncluded ? [] : [ONE_RUN]),
  ].join('\n');
}
