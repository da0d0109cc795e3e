import {
  describeCorrections,
  describeSides,
  digitsOf,
  formatGap,
  formatInterval,
  formatP,
  hasInterval,
  quote,
  sideNames,
  sliceRows,
  taskRows,
  verdictOf,
  type TableComparison,
  type TestRow,
} from '@holdout/formats';
import { marked, unreliableNotes } from '../../terminal/intervals.js';
import { ONE_RUN, table } from '../../terminal/table.js';

export function renderComparison(comparison: TableComparison & { basis: string }): string {
  const { statistic, basis, precision, difference, significant } = comparison;
  const cells = ({ name, test, task }: TestRow): string[] => [
    name,
    formatGap(test.difference, digitsOf(precision, task)),
    marked(test, formatInterval(test.interval, digitsOf(precision, task), true)),
    formatP(test),
    verdictOf(test),
  ];
  const grid = (title: string, rows: TestRow[]): string =>
    table(
      [[title, 'A - B', '95% interval', 'p', ''], ...rows.map(cells)],
      (at) => at === 0 || at === 4,
    );
  const [tasks, slices] = [taskRows(comparison), sliceRows(comparison)];
  // A long name is cut before it gets its remark, which the cut would take off.
  const names = sideNames(comparison, (name) => quote(name).slice(1, -1)).map(
    (name) => `"${name}"`,
  );
  const [first, second] = names;
  const gap = `${formatGap(Math.abs(difference), precision)} ${difference > 0 ? 'above' : 'below'}`;
  const stands = `The ${statistic} of ${first} is ${difference === 0 ? 'equal to' : gap} that of ${second}.`;
  const isTested = hasInterval(comparison);
  return [
    ...(slices.length > 0 ? [grid('Slice', slices), ''] : []),
    grid('Task', tasks),
    '',
    significant || !isTested
      ? stands
      : `${first} and ${second} are not distinguishable by their ${statistic}s.`,
    ...(isTested ? [] : ['One or both have no interval, so no test can say whether that is luck.']),
    ...describeSides(comparison, names),
    ...(basis === 'all' ? [] : [`This is on the ${basis} part of the test set.`]),
    ...describeCorrections(comparison),
    ...(comparison.seedVarianceIncluded || !isTested ? [] : [ONE_RUN]),
    ...unreliableNotes(
      [comparison, ...tasks.map(({ test }) => test)],
      'Unreliable interval of one or both entries, so the test is in doubt',
    ),
  ].join('\n');
}
