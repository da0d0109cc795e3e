import { existsSync } from 'node:fs';
import { compareScores, gapsOf, markUnreliableTests } from '@holdout/benchmark';
import { dataOf, type Query } from '@holdout/client';
import { writeComparison, type TableFormat } from '@holdout/formats';
import { localSystems, type SystemOptions } from '../../local/systems.js';
import { connect } from '../../remote/connect.js';
import { CliError, report } from '../../terminal/output.js';
import { renderComparison } from './render.js';

interface Options extends SystemOptions, Pick<Query<'compare'>, 'version' | 'sealed'> {
  benchmark?: string;
  statistic: 'median' | 'mean';
  format?: TableFormat;
}

export function run(a: string, b: string, options: Options): Promise<void> {
  const { benchmark } = options;
  return benchmark ? ofPaths(a, b, benchmark, options) : ofIds(a, b, options);
}

async function ofIds(a: string, b: string, options: Options): Promise<void> {
  const { statistic, basis, version, sealed, column, format } = options;
  if (existsSync(a) || existsSync(b)) {
    throw new CliError('benchmark-required', 'To compare two paths, add --benchmark DIR.');
  }
  if (column !== undefined) {
    const message = 'A submission is read as it was sent. --column is for paths, with --benchmark.';
    throw new CliError('benchmark-required', message);
  }
  const query = { a, b, statistic, basis, version, sealed };
  if (format) {
    const params = { query: { ...query, format } };
    const file = connect().GET('/api/v1/compare/export', { params, parseAs: 'text' });
    process.stdout.write(await dataOf(file));
  } else {
    const comparison = await dataOf(connect().GET('/api/v1/compare', { params: { query } }));
    report(options, comparison, renderComparison);
  }
}

async function ofPaths(a: string, b: string, benchmark: string, options: Options): Promise<void> {
  const { statistic, format } = options;
  const { testSet, score } = await localSystems(benchmark, options);
  const [first, second] = [await score(a, [a]), await score(b, [b])];
  const tests = markUnreliableTests(compareScores(first.resampled, second.resampled, statistic), [
    first.result,
    second.result,
  ]);
  const comparison = {
    a: { name: a, files: first.files },
    b: { name: b, files: second.files },
    statistic,
    basis: testSet.basis,
    ownUnits: first.result.ownUnits,
    precision: testSet.precision,
    ...tests,
    ...gapsOf(tests),
  };
  if (format) process.stdout.write(writeComparison(comparison, testSet, format));
  else report(options, comparison, renderComparison);
}
