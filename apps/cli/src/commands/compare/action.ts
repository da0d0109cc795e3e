import { existsSync } from 'node:fs';
import {
  compareScores,
  gapsOf,
  markUnreliableTests,
  type Outcome,
  type ReadingOptions,
  type ResampledScore,
  type Result,
} from '@holdout/benchmark';
import { dataOf, type Query, type Schemas } from '@holdout/client';
import {
  counted,
  InputError,
  digitsOf,
  formatGap,
  formatInterval,
  hasInterval,
  quote,
  sliceTitle,
} from '@holdout/formats';
import { localScorer } from '../../local/scorer.js';
import { connect } from '../../remote/connect.js';
import type { BoardOptions } from '../../terminal/choose.js';
import { CliError, progress, report } from '../../terminal/output.js';
import { marked, unreliableNotes } from '../../terminal/intervals.js';
import { renderAsides } from '../../terminal/submission.js';
import { ONE_RUN, table } from '../../terminal/table.js';

interface Options
  extends BoardOptions, ReadingOptions, Pick<Query<'compare'>, 'basis' | 'version' | 'sealed'> {
  benchmark?: string;
  sandbox?: boolean;
  statistic: 'median' | 'mean';
}

export async function run(a: string, b: string, options: Options): Promise<void> {
  const { benchmark } = options;
  const comparison = await (benchmark ? ofPaths(a, b, benchmark, options) : ofIds(a, b, options));
  report(options, comparison, renderComparison);
}

function ofIds(
  a: string,
  b: string,
  { statistic, basis, version, sealed, column }: Options,
): Promise<NamedComparison> {
  if (existsSync(a) || existsSync(b)) {
    throw new CliError('benchmark-required', 'To compare two paths, add --benchmark DIR.');
  }
  if (column !== undefined) {
    const message = 'A submission is read as it was sent. --column is for paths, with --benchmark.';
    throw new CliError('benchmark-required', message);
  }
  return dataOf(
    connect().GET('/api/v1/compare', {
      params: { query: { a, b, statistic, basis, version, sealed } },
    }),
  );
}

interface Scored extends Pick<Outcome, 'files'> {
  result: Result;
  resampled: ResampledScore[];
}

async function ofPaths(
  a: string,
  b: string,
  benchmark: string,
  options: Options,
): Promise<NamedComparison> {
  const score = await localScorer(benchmark, options);
  const scoresOf = async (path: string): Promise<Scored> => {
    const { problems, warnings, files, resampled, result } = await score([path]);
    if (!result) {
      throw new InputError(
        problems.map((one) => ({ ...one, message: `${one.message} (In ${path})` })),
      );
    }
    for (const line of renderAsides({ files, warnings })) progress(`${path}: ${line}`);
    return { files, resampled, result };
  };
  const { statistic } = options;
  const [first, second] = [await scoresOf(a), await scoresOf(b)];
  const tests = compareScores(first.resampled, second.resampled, statistic);
  const comparison = markUnreliableTests(tests, [first.result, second.result]);
  return {
    a: { name: a, files: first.files },
    b: { name: b, files: second.files },
    statistic,
    basis: options.basis ?? 'all',
    ownUnits: first.result.ownUnits,
    precision: first.result.precision,
    ...comparison,
    ...gapsOf(comparison),
  };
}

type NamedComparison = Omit<Schemas['Comparison'], 'a' | 'b' | 'version'> &
  Record<'a' | 'b', { name: string; files?: Outcome['files'] }>;

type Test = Schemas['Comparison']['tasks'][string];

/** The p-value and the verdict. */
function outcomeOf(test: Test): string[] {
  if (!hasInterval(test)) return ['-', 'not tested'];
  const p = test.p < 0.001 ? '<0.001' : test.p.toFixed(3);
  return [p, test.significant ? 'significant' : 'not distinguishable'];
}

function renderComparison(comparison: NamedComparison): string {
  const { a, b, statistic, tasks, sliceGaps = [], difference, significant } = comparison;
  const { precision } = comparison;
  const row = (name: string, test: Test, task?: string): string[] => [
    name,
    formatGap(test.difference, digitsOf(precision, task)),
    marked(test, formatInterval(test.interval, digitsOf(precision, task), true)),
    ...outcomeOf(test),
  ];
  const perTask = Object.entries(tasks).map(([name, test]) => row(name, test, name));
  const header = ['Task', 'A - B', '95% interval', 'p', ''];
  const rows = [header, ...(perTask.length > 1 ? perTask : []), row('Score', comparison)];
  const [first, second] = [quote(a.name), quote(b.name)];
  const gap = `${formatGap(Math.abs(difference), precision)} ${difference > 0 ? 'above' : 'below'}`;
  const stands = `The ${statistic} of ${first} is ${difference === 0 ? 'equal to' : gap} that of ${second}.`;
  const isTested = hasInterval(comparison);
  const grid = (lines: string[][]): string => table(lines, (at) => at === 0 || at === 4);
  const perSlice = sliceGaps.map((test) => row(sliceTitle(test), test, test.task));
  return [
    ...(perSlice.length > 0 ? [grid([['Slice', ...header.slice(1)], ...perSlice]), ''] : []),
    grid(rows),
    '',
    significant || !isTested
      ? stands
      : `${first} and ${second} are not distinguishable by their ${statistic}s.`,
    ...(isTested ? [] : ['One or both have no interval, so no test can say whether that is luck.']),
    ...(comparison.basis === 'all'
      ? []
      : [`This is on the ${comparison.basis} part of the test set.`]),
    ...(perTask.length > 1
      ? ["The tasks' p-values are corrected by Holm's method; their intervals are not."]
      : []),
    ...(perSlice.length > 0
      ? [
          `They can be told apart on ${counted(sliceGaps.filter((one) => one.significant).length)} of ${counted(perSlice.length, 'slice')}. ` +
            "The slices' p-values are corrected by Holm's method; their intervals are not.",
        ]
      : []),
    ...(comparison.seedVarianceIncluded || !isTested ? [] : [ONE_RUN]),
    ...unreliableNotes(
      [comparison, ...(perTask.length > 1 ? Object.values(tasks) : [])],
      'Unreliable interval of one or both entries, so the test is in doubt',
    ),
  ].join('\n');
}
