import type { Result } from '@holdout/benchmark';
import { formatScore, writeTable, type Cell, type TableFormat } from '@holdout/formats';
import { formatInterval } from './table.js';

/** One entry as a row of a paper's table: each task's median, then the suite's. */
export function renderPaperRow(name: string, result: Result, format: TableFormat): string {
  const tasks = Object.entries(result.tasks);
  // A spreadsheet can round for itself.
  const figure = (value: number | null): Cell => ({
    figure: format === 'csv' ? String(value ?? '') : formatScore(value),
  });
  const columns: [string, Cell][] =
    tasks.length === 1
      ? Object.entries(tasks[0][1].metrics).map(([metric, summary]) => [
          metric,
          figure(summary.median),
        ])
      : tasks.map(([task, { score }]) => [task, figure(score.median)]);
  columns.push(['Score', figure(result.score.median)]);

  const [low, high] = result.score.interval;
  if (format === 'csv') columns.push(['Low', figure(low)], ['High', figure(high)]);
  else columns.push(['95% interval', { figure: formatInterval([low, high]) }]);

  const runs = result.score.seeds.length;
  if (runs > 1) columns.push(['Mean', figure(result.score.mean)], ['SD', figure(result.score.sd)]);
  const signatures = tasks.map(
    ([task, { metrics, selfReported }]) =>
      `${task}: ${Object.values(metrics)
        .map(({ signature }) => signature)
        .join(', ')}${selfReported ? ' (self-reported)' : ''}`,
  );
  const table = {
    header: ['Model', ...columns.map(([title]) => title)],
    rows: [[name, ...columns.map(([, cell]) => cell)]],
    notes: [
      `${runs > 1 ? `Medians of ${runs} seeds.` : 'One run.'}${result.score.seedVarianceIncluded ? '' : ' Seed variance not included.'} ${signatures.join('; ')}.`,
    ],
  };
  return writeTable(table, format).trimEnd();
}
