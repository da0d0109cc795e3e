import { BUDGETS } from '@holdout/backend';
import {
  intervalEnds,
  metricColumns,
  scoreColumn,
  scoreIn,
  sliceTitle,
  tabulate,
  unreliability,
  type Cell,
  type OutputTable,
  type TableScore,
  type TableTask,
} from '@holdout/formats';
import type { Entry, Leaderboard } from './leaderboard.schemas.js';

type Task = Entry['tasks'][string];
type Column = [title: string, cell: (entry: Entry) => Cell];
type Score = Task['metrics'][string] | Entry['score'];

/** The tasks that some entry has. An entry may lack an optional one. */
export const tasksIn = (entries: Entry[]): Map<string, Task> =>
  new Map(entries.flatMap((entry) => Object.entries(entry.tasks)));

export const signatureOf = ({ metrics, selfReported }: Task): string =>
  Object.values(metrics)
    .map(({ signature }) => signature)
    .join(', ') + (selfReported ? ' (self-reported)' : '');

/**
 * The board for a program: one unrounded value in each cell. Programs may count columns, so a new
 * one goes at the end.
 */
export function dataTable(board: Leaderboard, tasks: TableTask[]): OutputTable {
  const columns = [
    ...entryColumns(board),
    ...(board.fields ?? []).map(({ name }): Column => [
      `field.${name}`,
      ({ fields }) => fields?.[name] ?? '',
    ]),
    ...metricsOf(tasks),
    ...whichBoard(board),
    ...reasonColumns(board),
    ...revealColumns(board),
  ];
  return tabulate(
    columns.map(([title, cell]) => ({ title, cell })),
    board.entries,
  );
}

const figure = (value: number | boolean | null | undefined): Cell => ({
  figure: String(value ?? ''),
});

const scores = (prefix: string, of: (entry: Entry) => TableScore | undefined): Column[] => {
  const end = (key: 'interval' | 'meanInterval', at: number): Column[1] => {
    return (entry) => figure(intervalEnds(of(entry)?.[key] ?? undefined)[at]);
  };
  return [
    [`${prefix}median`, (entry) => figure(of(entry)?.median)],
    [`${prefix}median low`, end('interval', 0)],
    [`${prefix}median high`, end('interval', 1)],
    [`${prefix}mean`, (entry) => figure(of(entry)?.mean)],
    [`${prefix}mean low`, end('meanInterval', 0)],
    [`${prefix}mean high`, end('meanInterval', 1)],
    [`${prefix}sd`, (entry) => figure(of(entry)?.sd)],
  ];
};

function entryColumns({ version, basis, slice, entries }: Leaderboard): Column[] {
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
    ...[...tasksIn(entries)].flatMap(([task, result]): Column[] => [
      ...scores(`${task} `, (entry) => scoreIn<Score>(entry, { task })),
      [`${task} signature`, () => signatureOf(result)],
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

/** Which metric each task's score is, and the scores of its other metrics. */
const metricsOf = (tasks: TableTask[]): Column[] =>
  tasks.flatMap((task): Column[] => [
    [`${task.name} metric`, () => scoreColumn(task, 'median').measure],
    ...metricColumns(task, 'median').flatMap((column) =>
      scores(`${task.name} ${column.measure} `, (entry) => scoreIn<Score>(entry, column)),
    ),
  ]);

/** CSV has no caption, so each row says what it is of. */
const whichBoard = (board: Leaderboard): Column[] => [
  ['phase', () => board.phase],
  ['track', () => board.track],
  ['provisional', () => figure(board.provisional)],
  ['unsealed', () => figure(board.unsealed ?? board.unrounded ?? false)],
  ['ranked by', () => board.sort],
  ...(board.slice ? [['slice examples', () => figure(board.slice?.examples)] as Column] : []),
  ['filter', () => board.filter ?? ''],
];

const revealColumns = ({ reveals }: Leaderboard): Column[] =>
  reveals
    ? [
        ['team reveals', ({ teamReveals }) => figure(teamReveals)],
        ['as of reveal', () => figure(reveals.asOf?.number)],
        ['as of', () => reveals.asOf?.at ?? ''],
      ]
    : [];

/** Why each interval is unreliable, or blank. */
function reasonColumns({ slice, entries }: Leaderboard): Column[] {
  const column = (prefix: string, of: (entry: Entry) => Score | undefined): Column => [
    `${prefix}interval unreliable`,
    (entry) => unreliability(of(entry))?.reason ?? '',
  ];
  return [
    column('', ({ score }) => score),
    ...[...tasksIn(entries).keys()].map((task) =>
      column(`${task} `, (entry) => scoreIn<Score>(entry, { task })),
    ),
    ...(slice ? [column(`${sliceTitle(slice)} `, ({ sliceScore }) => sliceScore)] : []),
  ];
}
