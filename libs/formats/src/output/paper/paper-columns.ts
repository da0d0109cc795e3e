import { InputError } from '../../problems/problem.js';
import { quoteSome } from '../../problems/wording.js';
import { metricColumns, overallColumn, scoreColumn, type ScoreColumn } from '../score-columns.js';
import type { SharedColumn } from '../score-table.js';
import { averagedTasks, type Paper, type PaperOptions, type PaperTask } from './paper.js';

export const AVERAGE = 'Avg.';

/** A column for each task and each metric that was asked for, and last the average of several tasks. */
export function paperColumns(paper: Paper, { statistic, metrics }: PaperOptions): ScoreColumn[] {
  const wanted = wantedMetrics(paper.tasks, metrics);
  // An optional task that no system entered would be a column of dashes.
  const shown = paper.tasks.filter(
    ({ name, weight }) =>
      weight > 0 || paper.systems.some(({ tasks }) => Object.hasOwn(tasks, name)),
  );
  const columns = shown.flatMap((task) => {
    const order = wanted ?? task.metrics.map(({ name }) => name);
    const place = ({ measure }: ScoreColumn): number =>
      order.includes(measure) ? order.indexOf(measure) : order.length;
    const others = metricColumns(task, statistic).filter(({ measure }) => order.includes(measure));
    return [scoreColumn(task, statistic), ...others].sort((a, b) => place(a) - place(b));
  });
  // The caption names the benchmark, so a lone task's columns need only their metrics.
  if (paper.tasks.length === 1)
    return columns.map((one) => ({ ...one, title: one.measure, measure: '' }));
  const hasAverage = averagedTasks(paper).length > 1;
  return hasAverage ? [...columns, overallColumn(paper.tasks, statistic, AVERAGE)] : columns;
}

/** Undefined stands for all. */
function wantedMetrics(tasks: PaperTask[], text = ''): string[] | undefined {
  if (text === 'all') return undefined;
  const known = [...new Set(tasks.flatMap(({ metrics }) => metrics.map(({ name }) => name)))];
  const names = text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const unknown = names.filter((name) => !known.includes(name));
  if (unknown.length === 0) return names;
  const message = `No task has the metric ${quoteSome(unknown)}. Ask for all, or for some of ${quoteSome(known, 20)}.`;
  throw new InputError({ code: 'unknown-metric', message });
}

/** Tasks belong together if they count as one, or are named as MNLI's matched and mismatched sets are. */
const familyOf = ({ name, countsAs }: PaperTask): string | undefined =>
  countsAs ?? /^(.+)-mm?$/.exec(name)?.[1];

/** Gives the tasks of a family one column for each metric, in the place of the first: `MNLI-m/mm`. */
export function mergeColumns(
  tasks: PaperTask[],
  columns: ScoreColumn[],
): (ScoreColumn | SharedColumn)[] {
  const families = new Map(tasks.map((task) => [task.name, familyOf(task)]));
  const familyIn = ({ task }: ScoreColumn): string | undefined => task && families.get(task);
  return columns.flatMap((column): (ScoreColumn | SharedColumn)[] => {
    const family = familyIn(column);
    const parts = columns.filter(
      (one) => familyIn(one) === family && one.measure === column.measure,
    );
    if (family === undefined || parts.length === 1) return [column];
    if (parts[0] !== column) return [];
    const stem = `${family}-`;
    const titles = parts.map(({ title }) => title);
    const title = titles.every((one) => one.startsWith(stem))
      ? stem + titles.map((one) => one.slice(stem.length)).join('/')
      : titles.join('/');
    return [{ title, measure: column.measure, parts }];
  });
}
