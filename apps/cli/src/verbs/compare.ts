import { existsSync } from 'node:fs';
import { compareSpreads, type Spread } from '@holdout/benchmark';
import { dataOf, type Query } from '@holdout/client';
import { InputError } from '@holdout/formats';
import type { BoardOptions } from '../choose.js';
import { localScorer } from '../local-scorer.js';
import { CliError, progress, report } from '../output.js';
import { connect } from '../remote/connect.js';
import { renderComparison, type NamedComparison } from '../render/comparison.js';
import { renderProblems } from '../render/problems.js';

interface Options extends BoardOptions, Pick<Query<'compare'>, 'basis' | 'version' | 'sealed'> {
  benchmark?: string;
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
  { statistic, basis, version, sealed }: Options,
): Promise<NamedComparison> {
  if (existsSync(a) || existsSync(b)) {
    throw new CliError('benchmark-required', 'To compare two paths, add --benchmark DIR.');
  }
  return dataOf(
    connect().GET('/api/v1/compare', {
      params: { query: { a, b, statistic, basis, version, sealed } },
    }),
  );
}

async function ofPaths(
  a: string,
  b: string,
  benchmark: string,
  options: Options,
): Promise<NamedComparison> {
  const score = await localScorer(benchmark, options);
  const spreadsOf = async (path: string): Promise<Spread[]> => {
    const { problems, warnings, spreads } = await score([path]);
    if (problems.length > 0) {
      throw new InputError(
        problems.map((one) => ({ ...one, message: `${one.message} (In ${path})` })),
      );
    }
    for (const warning of renderProblems({ problems, warnings })) progress(`${path}: ${warning}`);
    return spreads;
  };
  const { statistic } = options;
  const comparison = compareSpreads(await spreadsOf(a), await spreadsOf(b), statistic);
  return {
    a: { name: a },
    b: { name: b },
    statistic,
    basis: options.basis ?? 'all',
    ...comparison,
  };
}
