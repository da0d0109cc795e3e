/** A paired test of two entries, as a table. */
import { counted } from '../problems/wording.js';
import { describeSides, sideNames, type Side } from './entry-names.js';
import {
  digitsOf,
  formatGap,
  formatInterval,
  hasInterval,
  intervalEnds,
  type Precision,
} from './format-score.js';
import { sliceTitle } from './format-slice.js';
import { unreliability, unreliableReasons } from './format-unreliable.js';
import { type Cell, type Column, type OutputTable, tabulate } from './output-table.js';
import { describeSelfReported, describeTestSet } from './paper/paper-caption.js';
import { factColumns } from './paper/paper-data.js';
import { MARKS, type PaperTest, type TestSetFacts } from './paper/paper.js';
import { overallColumn, scoreColumn, type ScoreColumn, type Statistic } from './score-columns.js';
import { type TableFormat, writeTable } from './write-table.js';

type Test = PaperTest & { difference: number; seedVarianceIncluded: boolean };

const TEST = 'a two-sided paired test over the test examples';

export interface TableComparison extends Test {
  a: Side;
  b: Side;
  statistic: Statistic;
  precision: Precision;
  tasks: Record<string, Test>;
  sliceGaps?: (Test & { task: string; column: string; value: string })[];
}

export interface TestRow {
  name: string;
  test: Test;
  /** Absent for the overall score. */
  task?: string;
}

/** The tasks, if there are several, and then the overall score. */
export function taskRows(comparison: TableComparison): TestRow[] {
  const tasks = Object.entries(comparison.tasks).map(([name, test]) => ({
    name,
    test,
    task: name,
  }));
  return [...(tasks.length > 1 ? tasks : []), { name: 'Score', test: comparison }];
}

export const sliceRows = ({ sliceGaps = [] }: TableComparison): TestRow[] =>
  sliceGaps.map((test) => ({ name: sliceTitle(test), test, task: test.task }));

export const formatP = (test: Test): string =>
  !hasInterval(test) ? '-' : test.p < 0.001 ? '<0.001' : test.p.toFixed(3);

export const verdictOf = (test: Test): string =>
  !hasInterval(test) ? 'not tested' : test.significant ? 'significant' : 'not distinguishable';

/** Which p-values are corrected, and across what. */
export function describeCorrections(comparison: TableComparison): string[] {
  const slices = sliceRows(comparison);
  const apart = slices.filter(({ test }) => test.significant).length;
  const corrected = (whose: string): string =>
    `The ${whose}' p-values are corrected by Holm's method; their intervals are not.`;
  return [
    ...(Object.keys(comparison.tasks).length > 1 ? [corrected('tasks')] : []),
    ...(slices.length > 0
      ? [
          `They can be told apart on ${counted(apart)} of ${counted(slices.length, 'slice')}. ${corrected('slices')}`,
        ]
      : []),
  ];
}

export function writeComparison(
  comparison: TableComparison,
  testSet: TestSetFacts,
  format: TableFormat,
): string {
  const rows = [...taskRows(comparison), ...sliceRows(comparison)];
  return writeTable(
    (format === 'csv' ? dataTable : readingTable)(comparison, testSet, rows),
    format,
  );
}

function readingTable(
  comparison: TableComparison,
  testSet: TestSetFacts,
  rows: TestRow[],
): OutputTable {
  const { statistic, precision } = comparison;
  const names = sideNames(comparison).map((name) => `“${name}”`);
  const interval = ({ test, task }: TestRow): Cell => ({
    figure: formatInterval(test.interval, digitsOf(precision, task), true),
    ...(unreliability(test) && { mark: MARKS.unreliable }),
  });
  const scoreOf = ({ task }: TestRow): ScoreColumn => {
    const own = testSet.tasks.find(({ name }) => name === task);
    return own ? scoreColumn(own, statistic) : overallColumn(testSet.tasks, statistic);
  };
  const lower = rows.filter((row) => scoreOf(row).direction === 'lower').map(({ name }) => name);
  const columns: Column<TestRow>[] = [
    { title: 'Task', cell: ({ name }) => name },
    { title: 'Metric', cell: (row) => scoreOf(row).measure || 'average' },
    {
      title: 'A - B',
      cell: ({ test, task }) => ({ figure: formatGap(test.difference, digitsOf(precision, task)) }),
    },
    { title: '95% interval', cell: interval },
    { title: 'p', cell: ({ test }) => ({ figure: formatP(test) }) },
    { title: 'Verdict', cell: ({ test }) => verdictOf(test) },
  ];
  const lacksSeeds = rows.some(({ test }) => hasInterval(test) && !test.seedVarianceIncluded);
  const alike = testSet.seeds > 1 ? ' where an entry’s runs are all alike' : '';
  const caption = [
    ...describeTestSet(testSet),
    `A is ${names[0]} and B is ${names[1]}.`,
    ...describeSides(comparison, names),
    testSet.seeds > 1
      ? `Differences are of ${statistic}s over ${testSet.seeds} seeds, in ${TEST} and seeds, at 0.05.`
      : `Differences are of one run each, in ${TEST}, at 0.05.`,
    ...(lower.length > 0
      ? [`Lower is better${lower.length < rows.length ? ` in ${lower.join(', ')}` : ''}.`]
      : []),
    ...describeCorrections(comparison),
    ...(lacksSeeds ? [`Seed variance is not included${alike}.`] : []),
    ...describeSelfReported(testSet),
    ...unreliableReasons(rows.map(({ test }) => test)).map(
      (reason) => `${MARKS.unreliable} Unreliable interval of one or both entries: ${reason}`,
    ),
  ];
  return { ...tabulate(columns, rows), caption: caption.join(' '), float: true };
}

/** One unrounded value in each cell. */
function dataTable(
  comparison: TableComparison,
  testSet: TestSetFacts,
  rows: TestRow[],
): OutputTable {
  const [a, b] = sideNames(comparison);
  const value = (title: string, of: (test: Test) => number | boolean | null): Column<TestRow> => ({
    title,
    cell: ({ test }) => ({ figure: String(of(test) ?? '') }),
  });
  const columns: Column<TestRow>[] = [
    { title: 'task', cell: ({ name }) => name },
    value('difference', ({ difference }) => difference),
    value('low', ({ interval }) => intervalEnds(interval)[0]),
    value('high', ({ interval }) => intervalEnds(interval)[1]),
    value('p', (test) => (hasInterval(test) ? test.p : null)),
    value('significant', (test) => (hasInterval(test) ? test.significant : null)),
    value('seed variance included', ({ seedVarianceIncluded }) => seedVarianceIncluded),
    { title: 'interval unreliable', cell: ({ test }) => unreliability(test)?.reason ?? '' },
    ...factColumns(testSet, { a, b, statistic: comparison.statistic }),
  ];
  return tabulate(columns, rows);
}
