import {
  asOfNote,
  countsReveals,
  describeSlice,
  digitsOf,
  entryNames,
  formatInterval,
  formatScore,
  hasInterval,
  leadScore,
  rankedFirst,
  scoreTable,
  TEAM_REVEALS_NOTE,
  unreliableReasons,
  writeTable,
  type Column,
  type OutputTable,
  type ScoreTableSpec,
  type TableTask,
  roundingNote,
  UNROUNDED_NOTE,
} from '@holdout/formats';
import { dataTable, signatureOf, tasksIn } from './board-data.js';
import type { Entry, ExportQuery, Leaderboard } from './leaderboard.schemas.js';

export const EXPORTS: Record<ExportQuery['format'], { type: string; extension: string }> = {
  csv: { type: 'text/csv', extension: 'csv' },
  json: { type: 'application/json', extension: 'json' },
  markdown: { type: 'text/markdown', extension: 'md' },
  latex: { type: 'application/x-latex', extension: 'tex' },
  html: { type: 'text/html', extension: 'html' },
};

export function exportBoard(
  board: Leaderboard,
  format: ExportQuery['format'],
  { title, seeds, tasks }: { title: string; seeds: number; tasks: TableTask[] },
): string {
  if (format === 'json') return `${JSON.stringify(board, null, 2)}\n`;
  const table = format === 'csv' ? dataTable(board, tasks) : readingTable(board, title, seeds);
  return writeTable(table, format);
}

/** The board for a person: the columns that the site shows, rounded as it rounds them. */
function readingTable(board: Leaderboard, title: string, seeds: number): OutputTable {
  const { entries, precision, slice, fields = [] } = board;
  const [first, second, ...others] = rankedFirst(board);
  const range = ([best, worst]: number[]): string =>
    best === worst ? String(best) : `${best}–${worst}`;
  const lead: ScoreTableSpec<Entry>['columns'] = [
    { title: 'Rank', cell: ({ rank }) => ({ figure: String(rank) }) },
    { title: 'Range', cell: ({ rankRange }) => ({ figure: rankRange ? range(rankRange) : '' }) },
    { title: 'Entry', cell: ({ name }) => name },
    { title: 'Team', cell: ({ team }) => team.name },
    ...sliceColumns(board),
    slice ? { ...first, title: 'Overall median' } : first,
    {
      title: '95% interval',
      cell: (entry) => ({
        figure: formatInterval(leadScore(entry, first).interval, digitsOf(precision, first.task)),
      }),
    },
    second,
  ];
  return scoreTable<Entry>({
    systems: entries,
    columns: [
      ...lead,
      ...others,
      ...fields.map(({ name, title }) => ({
        title,
        cell: (entry: Entry) => entry.fields?.[name] ?? '',
      })),
      ...noteColumn(board),
      ...revealsColumn(board),
    ],
    seeds,
    keyColumns: [0, 2],
    leadColumns: lead.length,
    digits: ({ task, metric }) => digitsOf(precision, task, metric),
    before: [`${title}.`, ...whichBoard(board)],
    notes: notesOf(board),
  });
}

function sliceColumns({ slice, precision, columns }: Leaderboard): Column<Entry>[] {
  if (!slice) return [];
  const digits = digitsOf(precision, slice.task);
  const ofTask = columns.find(({ task, metric }) => task === slice.task && metric === undefined);
  return [
    {
      title: `${slice.column}=${slice.value}`,
      measure: (ofTask ?? columns[0]).measure,
      cell: ({ sliceScore }) => ({ figure: formatScore(sliceScore?.median, digits) }),
    },
    {
      title: 'Its 95% interval',
      cell: ({ sliceScore }) => ({
        figure: sliceScore ? formatInterval(sliceScore.interval, digits) : '',
      }),
    },
  ];
}

/** The reasons against the intervals that a person's table shows. */
function doubtsOf(board: Leaderboard, entries = board.entries): string[] {
  const [first] = rankedFirst(board);
  return unreliableReasons(entries.flatMap((entry) => [entry.sliceScore, leadScore(entry, first)]));
}

function noteColumn(board: Leaderboard): Column<Entry>[] {
  if (doubtsOf(board).length === 0) return [];
  const cell = (entry: Entry): string =>
    doubtsOf(board, [entry]).length > 0 ? 'unreliable interval' : '';
  return [{ title: 'Note', cell }];
}

const revealsColumn = ({ reveals }: Leaderboard): Column<Entry>[] =>
  countsReveals(reveals)
    ? [{ title: 'Reveals', cell: ({ teamReveals }) => ({ figure: String(teamReveals ?? '') }) }]
    : [];

function whichBoard(board: Leaderboard): string[] {
  const { phase, track, version, basis, sort, slice, filter } = board;
  const part = basis === 'all' ? '' : `, ${basis} part`;
  const order = slice ? describeSlice(slice) : sort.replace(/^task:/, '');
  return [
    board.provisional && 'Provisional.',
    `Phase ${phase}, track ${track}.`,
    `Test set version ${version}${part}, ranked by ${order}.`,
    asOfNote(board.reveals),
    board.sealed && `The scores are ${board.withheld ? 'withheld' : 'sealed'} until a reveal.`,
    board.unsealed && 'Sealed scores, of entries final or not: no final ranking.',
    roundingNote(board.precision),
    board.unrounded && UNROUNDED_NOTE,
    filter,
  ].filter((sentence) => typeof sentence === 'string');
}

/** The names of some of the board's entries, told apart from all the others. */
function namesOf({ entries }: Leaderboard, some: Entry[]): string {
  const named = new Set(some);
  return entryNames(entries)
    .filter((_, at) => named.has(entries[at]))
    .join(', ');
}

function aboutIntervals(board: Leaderboard): string[] {
  const { entries } = board;
  const [first] = rankedFirst(board);
  const without = entries.filter(
    (entry) => !hasInterval(entry.sliceScore ?? leadScore(entry, first)),
  );
  const oneRun = entries.filter((entry) => {
    const score = leadScore(entry, first);
    return hasInterval(score) && !score.seedVarianceIncluded;
  });
  const whose = (some: Entry[]): string =>
    some.length < entries.length ? ` for ${namesOf(board, some)}` : '';
  const where = first.task === undefined ? '' : ` on ${first.task}`;
  return [
    without.length < entries.length && `Intervals are those of the ${first.statistic}${where}.`,
    without.length > 0 && `There is no interval${whose(without)}, so a gap may be luck.`,
    oneRun.length > 0 && `Seed variance is not included${whose(oneRun)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

function notesOf(board: Leaderboard): string[] {
  const { inputsPublished, entries } = board;
  const late = entries.filter((entry) => entry.trainedAfterInputs);
  return [
    aboutIntervals(board).join(' '),
    countsReveals(board.reveals) ? TEAM_REVEALS_NOTE : '',
    late.length > 0
      ? `Training cut-off after the test inputs were published (${inputsPublished}): ${namesOf(board, late)}.`
      : '',
    [...tasksIn(entries)].map(([name, task]) => `${name}: ${signatureOf(task)}`).join('; '),
    ...doubtsOf(board).map((reason) => `Unreliable interval: ${reason}`),
  ].filter(Boolean);
}
