import type { Breakdown, Outcome } from '@holdout/benchmark';
import type { Schemas } from '@holdout/client';
import {
  type Digits,
  digitsOf,
  formatGap,
  formatScore,
  counted,
  hasInterval,
  printable,
  quote,
  quoteSome,
  slicesOf,
  roundingNote,
} from '@holdout/formats';
import { markedInterval, unreliableNotes } from './intervals.js';
import { isColumnAssumed, renderProblems } from './problems.js';
import { renderSlices } from './slices.js';
import { ONE_RUN, table } from './table.js';

type Result = Omit<Schemas['Result'], 'version'>;
type Summary = Result['tasks'][string]['metrics'][string] | Result['score'];

/** A submission from the server, or one scored on this machine. */
export interface PrintableSubmission extends Pick<Outcome, 'problems' | 'warnings'> {
  id?: string;
  status: string;
  benchmark?: string;
  counts?: boolean;
  late?: boolean;
  baseline?: boolean;
  files?: Outcome['files'];
  ignored?: string[];
  nearlyPerfect?: Schemas['Submission']['nearlyPerfect'];
  result: Result | null;
}

/** `details` shows the tasks' breakdowns, which a result of one task does anyway. */
export function renderSubmission(submission: PrintableSubmission, details = false): string {
  const { id, status, result, problems, warnings, files = [], ignored = [] } = submission;
  const notes = [
    ...renderProblems({ problems, warnings: warnings.filter((one) => !isColumnAssumed(one)) }),
    ...(submission.nearlyPerfect ?? []).map(({ message }) => `flag: ${printable(message)}`),
  ];
  if (ignored.length > 0) notes.unshift(`Ignored: ${quoteSome(ignored)}`);
  const verdict = `${id ? `Submission ${id}` : 'The submission'} is ${status}${status === 'scored' && !result ? ', and its scores are sealed until a reveal' : ''}.`;
  const tasks = Object.entries(result?.tasks ?? {});
  const breakdowns = tasks.flatMap(([task, { breakdown = [] }]) =>
    details || tasks.length === 1 ? breakdown.map((one) => renderBreakdown(task, one)) : [],
  );
  return [
    [renderFiles(files), ...columnsRead(submission)].filter(Boolean).join('\n'),
    ...breakdowns,
    result && renderSlices(result),
    result && renderResult(result),
    notes.join('\n'),
    [verdict, standing(submission)].filter(Boolean).join('\n'),
    renderColumnDoubts(renderProblems({ warnings: warnings.filter(isColumnAssumed) })),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** For standard error, where the output is a table or a test: what was read, and the warnings. */
export const renderAsides = ({
  files,
  warnings,
}: Pick<PrintableSubmission, 'files' | 'warnings'>): string[] =>
  [
    ...columnsRead({ files }),
    ...renderProblems({ warnings: warnings.filter((one) => !isColumnAssumed(one)) }),
    renderColumnDoubts(renderProblems({ warnings: warnings.filter(isColumnAssumed) })),
  ].filter(Boolean);

/** Framed, and printed last, where it is seen. */
export function renderColumnDoubts(warnings: string[]): string {
  if (warnings.length === 0) return '';
  const rule = '!'.repeat(72);
  const title = 'CHECK THE COLUMN before you use a score. To choose it, add --column NAME.';
  return [rule, title, ...warnings, rule].join('\n');
}

/** Which column was read: one line if all files agree, and else one for each column. */
export function columnsRead({ files = [] }: Pick<PrintableSubmission, 'files'>): string[] {
  const columns = [...new Set(files.flatMap(({ column }) => column ?? []))];
  return columns.map((column) => {
    const own = files.filter((one) => one.column === column);
    const name = typeof column === 'number' ? `number ${column}` : quote(column);
    if (own.length === files.length) return `Column read: ${name}`;
    const tasks = [...new Set(own.map(({ task }) => task))];
    // A task's name stands for its files only if no other column was read in that task.
    const isWhole = files.every((one) => !tasks.includes(one.task) || one.column === column);
    const where = isWhole ? tasks : [...new Set(own.map(({ file }) => file))];
    return `Column read: ${name} in ${printable(where.join(', '))}`;
  });
}

/** Whether it is the entry that counts, where a reveal takes one. */
function standing({ status, benchmark, counts, late, baseline }: PrintableSubmission): string {
  if (late) return 'It is late, and does not rank.';
  if (counts === undefined || baseline || status !== 'scored') return '';
  return counts
    ? 'It is the entry that counts for its team.'
    : `It is not marked as the entry that counts. See: holdout entry list ${benchmark}`;
}

/** Which file became which task and seed, a task a line. */
function renderFiles(files: Outcome['files']): string {
  if (files.length === 0) return '';
  const seeds = [...new Set(files.map(({ seed }) => seed))];
  const rows = [...new Set(files.map(({ task }) => task))].map((task) => [
    task,
    ...seeds.map(
      (seed) =>
        files
          .filter((one) => one.task === task && one.seed === seed)
          .map(({ file }) => file)
          .join(' + ') || '-',
    ),
  ]);
  const grid = table([['Read', ...seeds.map((seed) => `seed ${seed}`)], ...rows], () => true);
  const fits = grid.split('\n').every((line) => line.length <= (process.stdout.columns ?? 160));
  if (fits) return grid;
  const list = files.map(({ task, seed, file }) => [task, seed, file]);
  return table(
    [['Task', 'Seed', `Read from ${counted(files.length, 'file')}`], ...list],
    () => true,
  );
}

function renderBreakdown(task: string, { title, columns, rows }: Breakdown): string {
  const isWhole = columns.map((_, at) => rows.every(({ values }) => (values[at] ?? 0) % 1 === 0));
  const lines = rows.map(({ name, values }) => [
    name,
    ...values.map((value, at) => formatScore(value, isWhole[at] ? 0 : 2)),
  ]);
  return `${printable(`${task}: ${title}`)}\n${table([['', ...columns], ...lines], (at) => at === 0)}`;
}

function renderResult(result: Result): string {
  const { basis, precision, score, tasks } = result;
  const row = (task: string, metric: string, summary: Summary, digits: Digits): string[] => [
    task,
    metric,
    formatScore(summary.median, digits),
    markedInterval(summary, digits),
    formatScore(summary.mean, digits),
    formatGap(summary.sd, digits),
    (summary.seeds ?? []).map((value) => formatScore(value, digits).padStart(6)).join(' '),
  ];
  const rows = Object.entries(tasks).flatMap(([name, { score, metrics, selfReported }]) => {
    const task = selfReported ? `${name} (self-reported)` : name;
    const named = Object.entries(metrics);
    const digits = (metric?: string): Digits => digitsOf(precision, name, metric);
    if (named.length === 1) return [row(task, named[0][0], { ...score, ...named[0][1] }, digits())];
    return [
      row(task, '', score, digits()),
      ...named.map(([metric, summary]) => row('', metric, summary, digits(metric))),
    ];
  });
  const header = ['Task', 'Metric', 'Median', '95% interval', 'Mean', 'SD', 'Seeds'];
  const grid = table(
    [header, ...rows, row('Score', '', score, precision)],
    (at) => at < 2 || at === 6,
  );
  const notes = [
    basis !== 'all' && `On the ${basis} part of the test set.`,
    roundingNote(precision),
    hasInterval(score)
      ? !score.seedVarianceIncluded && ONE_RUN
      : 'The score has no interval, so a gap to another may be luck.',
    ...unreliableNotes([
      score,
      ...Object.values(tasks).flatMap((task) => [task.score, ...Object.values(task.metrics)]),
      ...slicesOf(result).map((slice) => slice.score),
    ]),
  ];
  return [grid, ...notes.filter(Boolean)].join('\n');
}
