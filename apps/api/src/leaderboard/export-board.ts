import { BUDGETS } from '@holdout/backend';
import {
  decimalsFor,
  formatScore,
  writeTable,
  type Cell,
  type OutputTable,
} from '@holdout/formats';
import type { Entry, ExportQuery, Leaderboard } from './leaderboard.schemas.js';

export const EXPORTS: Record<ExportQuery['format'], { type: string; extension: string }> = {
  csv: { type: 'text/csv', extension: 'csv' },
  json: { type: 'application/json', extension: 'json' },
  markdown: { type: 'text/markdown', extension: 'md' },
  latex: { type: 'application/x-latex', extension: 'tex' },
  html: { type: 'text/html', extension: 'html' },
};

type Task = Entry['tasks'][string];
type Column = [title: string, cell: (entry: Entry) => Cell];

export function exportBoard(board: Leaderboard, format: ExportQuery['format']): string {
  if (format === 'json') return `${JSON.stringify(board, null, 2)}\n`;
  // An entry may lack an optional task.
  const tasks = new Map(board.entries.flatMap((entry) => Object.entries(entry.tasks)));
  const columns = format === 'csv' ? dataColumns(board, tasks) : readingColumns(board, tasks);
  const table: OutputTable = {
    header: columns.map(([title]) => title),
    rows: board.entries.map((entry) => columns.map(([, cell]) => cell(entry))),
    notes: notesOf(board, tasks),
  };
  return writeTable(table, format);
}

const taskOf = ({ tasks }: Entry, name: string): Task | undefined =>
  Object.hasOwn(tasks, name) ? tasks[name] : undefined;

const signatureOf = ({ metrics, selfReported }: Task): string =>
  Object.values(metrics)
    .map(({ signature }) => signature)
    .join(', ') + (selfReported ? ' (self-reported)' : '');

/** For a program: one unrounded value a cell. */
function dataColumns({ version, basis }: Leaderboard, tasks: Map<string, Task>): Column[] {
  const figure = (value: number | boolean | null | undefined): Cell => ({
    figure: String(value ?? ''),
  });
  const scores = (prefix: string, of: (entry: Entry) => Entry['score'] | undefined): Column[] => [
    [`${prefix}median`, (entry) => figure(of(entry)?.median)],
    [`${prefix}median low`, (entry) => figure(of(entry)?.interval[0])],
    [`${prefix}median high`, (entry) => figure(of(entry)?.interval[1])],
    [`${prefix}mean`, (entry) => figure(of(entry)?.mean)],
    [`${prefix}mean low`, (entry) => figure(of(entry)?.meanInterval[0])],
    [`${prefix}mean high`, (entry) => figure(of(entry)?.meanInterval[1])],
    [`${prefix}sd`, (entry) => figure(of(entry)?.sd)],
  ];
  const answers = ['preprocessingOnTrainOnly', 'testSetGuidedChoices'] as const;
  return [
    ['rank', ({ rank }) => figure(rank)],
    ['best rank', ({ rankRange }) => figure(rankRange?.[0])],
    ['worst rank', ({ rankRange }) => figure(rankRange?.[1])],
    ['entry', ({ name }) => name],
    ['team', ({ team }) => team.name],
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
    ['received', ({ receivedAt }) => receivedAt],
    ['submission', ({ submissionId }) => submissionId],
  ];
}

/** For a reader: rounded, and narrow enough for a page. */
function readingColumns({ basis }: Leaderboard, tasks: Map<string, Task>): Column[] {
  const round = (value?: number): string => formatScore(value, decimalsFor(basis));
  const range = ([best, worst]: number[]): string =>
    best === worst ? String(best) : `${best}–${worst}`;
  const taskColumns = [...tasks.keys()].map((name): Column => {
    return [name, (entry) => ({ figure: round(taskOf(entry, name)?.score.median) })];
  });
  return [
    ['Rank', ({ rank }) => ({ figure: String(rank) })],
    ['Range', ({ rankRange }) => ({ figure: rankRange ? range(rankRange) : '' })],
    ['Entry', ({ name }) => name],
    ['Team', ({ team }) => team.name],
    ['Median', ({ score }) => ({ figure: round(score.median) })],
    ['95% interval', ({ score }) => ({ figure: `[${score.interval.map(round).join(', ')}]` })],
    ['Mean', ({ score }) => ({ figure: round(score.mean) })],
    ...(tasks.size > 1 ? taskColumns : []),
  ];
}

function notesOf(
  { version, basis, provisional, sort, inputsPublished, entries }: Leaderboard,
  tasks: Map<string, Task>,
): string[] {
  const oneRun = entries.filter(({ score }) => !score.seedVarianceIncluded);
  const whose =
    oneRun.length < entries.length ? ` for ${oneRun.map(({ name }) => name).join(', ')}` : '';
  const late = entries
    .filter(({ trainedAfterInputs }) => trainedAfterInputs)
    .map(({ name }) => name);
  return [
    `${provisional ? 'Provisional. ' : ''}Test set version ${version}${basis === 'all' ? '' : `, ${basis} part`}, ranked by ${sort}. Intervals are those of the median.` +
      (oneRun.length > 0 ? ` Seed variance is not included${whose}.` : '') +
      (late.length > 0
        ? ` Training cut-off after the test inputs were published (${inputsPublished}): ${late.join(', ')}.`
        : ''),
    [...tasks].map(([name, task]) => `${name}: ${signatureOf(task)}`).join('; '),
  ];
}
