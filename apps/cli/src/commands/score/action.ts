import type { ReadingOptions, Result } from '@holdout/benchmark';
import {
  type TableFormat,
  digitsOf,
  formatGap,
  formatInterval,
  formatScore,
  hasInterval,
  intervalEnds,
  unreliableReasons,
  unreliability,
  writeTable,
  type Cell,
} from '@holdout/formats';
import { localScorer, scoreAllTracks, type LocalSubmission } from '../../local/scorer.js';
import type { BoardOptions } from '../../terminal/choose.js';
import { progress, report } from '../../terminal/output.js';
import { renderAsides, renderSubmission } from '../../terminal/submission.js';
import { reportTracks } from '../../terminal/tracks.js';

interface Options extends BoardOptions, ReadingOptions {
  benchmark: string;
  name?: string;
  format?: TableFormat;
  details?: boolean;
  sandbox?: boolean;
}

/** A local result in the shape of a server's. */
interface Printed extends Omit<LocalSubmission, 'result' | 'resampled'> {
  result: (Result & { version: number }) | null;
  resampled: undefined;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const asSubmission = (scored: LocalSubmission): Printed => ({
    ...scored,
    name: options.name ?? scored.name,
    result: scored.result && { version: 1, ...scored.result },
    resampled: undefined,
  });
  if (options.allTracks) {
    const { submissions, ...rest } = await scoreAllTracks(options.benchmark, paths, options);
    return reportTracks(options, { submissions: submissions.map(asSubmission), ...rest });
  }
  const submission = asSubmission(await (await localScorer(options.benchmark, options))(paths));
  const { format, details } = options;
  if (format && submission.result) {
    renderAsides(submission).forEach((line) => progress(line));
    console.log(renderPaperRow(submission.name, submission.result, format));
  } else if (format) {
    progress(renderSubmission(submission));
  } else {
    report(options, submission, () => renderSubmission(submission, details));
  }
  if (submission.status !== 'scored') process.exitCode = 1;
}

/** One entry as a row of a paper's table: each task's median, then the suite's. */
function renderPaperRow(name: string, result: Result, format: TableFormat): string {
  const tasks = Object.entries(result.tasks);
  const { precision } = result;
  // CSV keeps every digit, since a spreadsheet can round the numbers itself.
  const figure = (
    value: number | null,
    digits = digitsOf(precision),
    spell: typeof formatGap = formatScore,
  ): Cell => ({
    figure: format === 'csv' ? String(value ?? '') : spell(value, digits),
  });
  const columns: [string, Cell][] =
    tasks.length === 1
      ? Object.entries(tasks[0][1].metrics).map(([metric, summary]) => [
          metric,
          figure(summary.median, digitsOf(precision, tasks[0][0], metric)),
        ])
      : tasks.map(([task, { score }]) => [task, figure(score.median, digitsOf(precision, task))]);
  columns.push(['Score', figure(result.score.median)]);

  const [low, high] = intervalEnds(result.score.interval);
  if (format === 'csv') columns.push(['Low', figure(low)], ['High', figure(high)]);
  else columns.push(['95% interval', { figure: formatInterval(result.score.interval, precision) }]);

  const runs = result.score.seeds.length;
  if (runs > 1)
    columns.push(
      ['Mean', figure(result.score.mean)],
      ['SD', figure(result.score.sd, precision, formatGap)],
    );
  if (format === 'csv')
    columns.push(['Interval unreliable', unreliability(result.score)?.reason ?? '']);
  const signatures = tasks.map(
    ([task, { metrics, selfReported }]) =>
      `${task}: ${Object.values(metrics)
        .map(({ signature }) => signature)
        .join(', ')}${selfReported ? ' (self-reported)' : ''}`,
  );
  const seeds = result.score.seedVarianceIncluded ? '' : ' Seed variance not included.';
  const table = {
    header: ['Model', ...columns.map(([title]) => title)],
    rows: [[name, ...columns.map(([, cell]) => cell)]],
    notes: [
      `${runs > 1 ? `Medians of ${runs} seeds.` : 'One run.'}${hasInterval(result.score) ? seeds : ' There is no interval.'} ${signatures.join('; ')}.`,
      ...unreliableReasons([result.score]).map((reason) => `Unreliable interval: ${reason}`),
    ],
  };
  return writeTable(table, format).trimEnd();
}
