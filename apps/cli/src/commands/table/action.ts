import { existsSync } from 'node:fs';
import { dataOf, type Query } from '@holdout/client';
import {
  paperTable,
  quote,
  writePaperTable,
  type PaperOptions,
  type TableFormat,
} from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { localPaper, type LocalOptions } from './local-paper.js';
import { renderTable } from './render.js';

interface Options
  extends ReportOptions, PaperOptions, LocalOptions, Pick<Query<'getTable'>, 'version' | 'sealed'> {
  benchmark?: string;
  format?: TableFormat;
}

export function run(systems: string[], options: Options): Promise<void> {
  const { benchmark } = options;
  return benchmark ? ofPaths(benchmark, systems, options) : ofIds(systems, options);
}

/** A flag that would have no effect must not seem to have chosen the numbers. */
function refuseFlags(options: Options, flags: (keyof Options)[], reason: string): void {
  const given = flags.find((flag) => options[flag] !== undefined);
  if (given) throw new CliError('unusable-option', `--${given} ${reason}`);
}

async function ofPaths(benchmark: string, systems: string[], options: Options): Promise<void> {
  refuseFlags(
    options,
    ['version', 'sealed'],
    "is for a server's scores. Leave it or --benchmark out.",
  );
  const paper = await localPaper(benchmark, systems, options);
  if (options.format)
    return void process.stdout.write(writePaperTable(paper, options, options.format));
  const { float: _, ...table } = paperTable(paper, options);
  report(options, table, renderTable);
}

async function ofIds([slug, ...entry]: string[], options: Options): Promise<void> {
  const path = [slug, ...entry].find((text, at) =>
    at === 0 ? text.includes('=') : existsSync(text.replace(/^.*=/, '')),
  );
  if (path !== undefined) {
    throw new CliError(
      'benchmark-required',
      `${quote(path)} is no slug or id. For a table of paths, add --benchmark DIR.`,
    );
  }
  if (entry.length === 0) {
    throw new CliError(
      'entries-required',
      "Give the benchmark's slug and then the submissions' ids, or add --benchmark DIR.",
    );
  }
  refuseFlags(
    options,
    ['partial', 'column', 'phase', 'track'],
    'is for paths, with --benchmark. A submission is read as it was sent.',
  );
  const { baseline, statistic, spread, metrics, decimals, basis, version, sealed, format } =
    options;
  const flag = (isSet?: boolean): 'true' | undefined => (isSet ? 'true' : undefined);
  const query = {
    ...{ entry, baseline, statistic, spread, metrics, decimals, basis, version, sealed },
    merge: flag(options.merge),
    signatures: flag(options.signatures),
  };
  const api = connect();
  if (format) {
    const params = { path: { slug }, query: { ...query, format } };
    const file = api.GET('/api/v1/benchmarks/{slug}/table/export', { params, parseAs: 'text' });
    process.stdout.write(await dataOf(file));
  } else {
    const params = { path: { slug }, query };
    report(
      options,
      await dataOf(api.GET('/api/v1/benchmarks/{slug}/table', { params })),
      renderTable,
    );
  }
}
