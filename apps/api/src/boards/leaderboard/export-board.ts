import { BUDGETS } from '@holdout/backend';
import {
  digitsOf,
  describeSlice,
  formatInterval,
  formatScore,
  hasInterval,
  intervalEnds,
  sliceTitle,
  unreliability,
  unreliableReasons,
  writeTable,
  type Cell,
  type OutputTable,
} from '@holdout/formats';
import type { BoardSlice, Entry, ExportQuery, Leaderboard } from './leaderboard.schemas.js';

export const EXPORTS: Record<ExportQuery['format'], { type: string; extension: string }> = {
  csv: { type: 'text/csv', extension: 'csv' },
  json: { type: 'application/json', extension: 'json' },
  markdown: { type: 'text/markdown', extension: 'md' },
  latex: { type: 'application/x-latex', extension: 'tex' },
  html: { type: 'text/html', extension: 'html' },
};

type Task = Entry['tasks'][string];
type Column = [title: string, cell: (entry: Entry) => Cell];

export function exportBoard(
  board: Leaderboard,
  format: ExportQuery['format'],
  filter: ExportQuery['field'] = [],
): string {
  if (format === 'json') return `${JSON.stringify(board, null, 2)}\n`;
  // An entry may lack an optional task.
  const tasks = new Map(board.entries.flatMap((entry) => Object.entries(entry.tasks)));
  const columns = format === 'csv' ? dataColumns(board, tasks) : readingColumns(board, tasks);
  for (const { name, title } of board.fields ?? []) {
    columns.push([
      format === 'csv' ? `field.${name}` : title,
      ({ fields }) => fields?.[name] ?? '',
    ]);
  }
  columns.push(...(format === 'csv' ? reasonColumns(board, tasks) : noteColumn(board)));
  const wanted = [filter].flat().join(', ');
  const narrowed = wanted
    ? [`Only entries with ${wanted}. Ranks are those of the whole board.`]
    : [];
  const table: OutputTable = {
    header: columns.map(([title]) => title),
    rows: board.entries.map((entry) => columns.map(([, cell]) => cell(entry))),
    notes: [...notesOf(board, tasks), ...unreliableNotes(board), ...narrowed],
  };
  return writeTable(table, format);
}

const taskOf = ({ tasks }: Entry, name: string): Task | undefined =>
  Object.hasOwn(tasks, name) ? tasks[name] : undefined;

const signatureOf = ({ metrics, selfReported }: Task): string =>
  Object.values(metrics)
    .map(({ signature }) => signature)
    .join(', ') + (selfReported ? ' (self-reported)' : '');

/** Columns for a program: one unrounded value in each cell. */
function dataColumns({ version, basis, slice }: Leaderboard, tasks: Map<string, Task>): Column[] {
  const figure = (value: number | boolean | null | undefined): Cell => ({
    figure: String(value ?? ''),
  });
  const scores = (prefix: string, of: (entry: Entry) => Entry['score'] | undefined): Column[] => [
    [`${prefix}median`, (entry) => figure(of(entry)?.median)],
    [`${prefix}median low`, (entry) => figure(intervalEnds(of(entry)?.interval)[0])],
    [`${prefix}median high`, (entry) => figure(intervalEnds(of(entry)?.interval)[1])],
    [`${prefix}mean`, (entry) => figure(of(entry)?.mean)],
    [`${prefix}mean low`, (entry) => figure(intervalEnds(of(entry)?.meanInterval)[0])],
    [`${prefix}mean high`, (entry) => figure(intervalEnds(of(entry)?.meanInterval)[1])],
    [`${prefix}sd`, (entry) => figure(of(entry)?.sd)],
  ];
  const ranking = ({ sort, examples }: BoardSlice): Column[] => [
    ['ranked by', () => sort],
    ['slice examples', () => figure(examples)],
  ];
  const answers = ['preprocessingOnTrainOnly', 'testSetGuidedChoices'] as const;
  return [
    ['rank', ({ rank }) => figure(rank)],
    ['best rank', ({ rankRange }) => figure(rankRange?.[0])],
    ['worst rank', ({ rankRange }) => figure(rankRange?.[1])],
    ['entry', ({ name }) => name],
    ['team', ({ team }) => team.name],
    ...(slice ? scores(`${sliceTitle(slice)} `, ({ sliceScore }) => sliceScore) : []),
    ...scores('', ({ score }) => score),
    ['seed variance included', ({ score }) => figure(score.seedVarianceIncluded)],
    ...[...tasks].flatMap(([name, task]): Column[] => [
      ...scores(`${name} `, (entry) => taskOf(entry, name)?.score),
      [`${name} signature`, () => signatureOf(task)],
    ]),
    ...[...BUDGETS, ...answers].map((key): Column => [
      key,
      ({ declared }) => figure(declared[key]),
    ]),
    ['trainingCutoff', ({ declared }) => declared.trainingCutoff ?? ''],
    ['trainedAfterInputs', ({ trainedAfterInputs }) => figure(trainedAfterInputs)],
    ['paperUrl', ({ declared }) => declared.paperUrl ?? ''],
    ['codeUrl', ({ declared }) => declared.codeUrl ?? ''],
    ['team submissions', ({ teamSubmissions }) => figure(teamSubmissions)],
    ['version', () => figure(version)],
    ['basis', () => basis],
    ...(slice ? ranking(slice) : []),
    ['received', ({ receivedAt }) => receivedAt],
    ['submission', ({ submissionId }) => submissionId],
  ];
}

/** Columns for a person: rounded, and narrow enough for a page. */
function readingColumns({ precision, slice }: Leaderboard, tasks: Map<string, Task>): Column[] {
  const round = (value?: number, task?: string): string =>
    formatScore(value, digitsOf(precision, task));
  const range = ([best, worst]: number[]): string =>
    best === worst ? String(best) : `${best}–${worst}`;
  const taskColumns = [...tasks.keys()].map((name): Column => {
    return [name, (entry) => ({ figure: round(taskOf(entry, name)?.score.median, name) })];
  });
  const sliceColumns = ({ task, column, value }: BoardSlice): Column[] => [
    [`${column}=${value}`, ({ sliceScore }) => ({ figure: round(sliceScore?.median, task) })],
    [
      'Its 95% interval',
      ({ sliceScore }) => ({
        figure: sliceScore ? formatInterval(sliceScore.interval, digitsOf(precision, task)) : '',
      }),
    ],
  ];
  return [
    ['Rank', ({ rank }) => ({ figure: String(rank) })],
    ['Range', ({ rankRange }) => ({ figure: rankRange ? range(rankRange) : '' })],
    ['Entry', ({ name }) => name],
    ['Team', ({ team }) => team.name],
    ...(slice ? sliceColumns(slice) : []),
    [slice ? 'Overall median' : 'Median', ({ score }) => ({ figure: round(score.median) })],
    ['95% interval', ({ score }) => ({ figure: formatInterval(score.interval, precision) })],
    ['Mean', ({ score }) => ({ figure: round(score.mean) })],
    ...(tasks.size > 1 ? taskColumns : []),
  ];
}

/** Why each interval is unreliable, or blank. These come last, so that no other column moves. */
function reasonColumns({ slice }: Leaderboard, tasks: Map<string, Task>): Column[] {
  const column = (prefix: string, of: (entry: Entry) => Entry['score'] | undefined): Column => [
    `${prefix}interval unreliable`,
    (entry) => unreliability(of(entry))?.reason ?? '',
  ];
  return [
    column('', ({ score }) => score),
    ...[...tasks.keys()].map((name) => column(`${name} `, (entry) => taskOf(entry, name)?.score)),
    ...(slice ? [column(`${sliceTitle(slice)} `, ({ sliceScore }) => sliceScore)] : []),
  ];
}

/** The reasons against the intervals that a person's table shows. */
const doubtsOf = (entries: Entry[]): string[] =>
  unreliableReasons(entries.flatMap(({ score, sliceScore }) => [sliceScore, score]));

function noteColumn({ entries }: Leaderboard): Column[] {
  if (doubtsOf(entries).length === 0) return [];
  return [['Note', (entry) => (doubtsOf([entry]).length > 0 ? 'unreliable interval' : '')]];
}

const unreliableNotes = ({ entries }: Leaderboard): string[] =>
  doubtsOf(entries).map((reason) => `Unreliable interval: ${reason}`);

function notesOf(
  { version, basis, provisional, sort, slice, inputsPublished, entries }: Leaderboard,
  tasks: Map<string, Task>,
): string[] {
  const without = entries.filter(({ score, sliceScore }) => !hasInterval(sliceScore ?? score));
  const oneRun = entries.filter(({ score }) => hasInterval(score) && !score.seedVarianceIncluded);
  const whose = (some: Entry[]): string =>
    some.length < entries.length ? ` for ${some.map(({ name }) => name).join(', ')}` : '';
  const hasNone = without.length > 0 && without.length === entries.length;
  const late = entries
    .filter(({ trainedAfterInputs }) => trainedAfterInputs)
    .map(({ name }) => name);
  return [
    `${provisional ? 'Provisional. ' : ''}Test set version ${version}${basis === 'all' ? '' : `, ${basis} part`}, ranked by ${slice ? describeSlice(slice) : sort}.` +
      (hasNone ? '' : ' Intervals are those of the median.') +
      (without.length > 0 ? ` There is no interval${whose(without)}, so a gap may be luck.` : '') +
      (oneRun.length > 0 ? ` Seed variance is not included${whose(oneRun)}.` : '') +
      (late.length > 0
        ? ` Training cut-off after the test inputs were published (${inputsPublished}): ${late.join(', ')}.`
        : ''),
    [...tasks].map(([name, task]) => `${name}: ${signatureOf(task)}`).join('; '),
  ];
}
