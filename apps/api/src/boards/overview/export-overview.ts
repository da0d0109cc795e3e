import {
  formatScore,
  intervalEnds,
  tabulate,
  unreliability,
  unreliableReasons,
  writeTable,
  type Cell,
  roundingNote,
  UNROUNDED_NOTE,
} from '@holdout/formats';
import type {
  Overview,
  OverviewCell,
  OverviewExportQuery,
  OverviewRow,
} from './overview.schemas.js';

type Column = [title: string, cell: (row: OverviewRow) => Cell, measure?: string];

export function exportOverview(overview: Overview, format: OverviewExportQuery['format']): string {
  if (format === 'json') return `${JSON.stringify(overview, null, 2)}\n`;
  const columns = format === 'csv' ? dataColumns(overview) : readingColumns(overview);
  const table = tabulate(
    columns.map(([title, cell, measure]) => ({ title, measure, cell })),
    overview.rows,
  );
  const [caption, ...notes] = notesOf(overview);
  return writeTable({ ...table, caption, notes }, format);
}

const cellOf = ({ tracks }: OverviewRow, track: string): OverviewCell | undefined =>
  Object.hasOwn(tracks, track) ? tracks[track] : undefined;

/** Columns for a program: one value in each cell. CSV has no notes, so each row says what it is of. */
function dataColumns(overview: Overview): Column[] {
  const { tracks, phase, version, basis, provisional, unsealed, unrounded } = overview;
  const figure = (value?: number | boolean | null): Cell => ({ figure: String(value ?? '') });
  const ofTrack = (track: string): Column[] =>
    Object.entries<(cell?: OverviewCell) => Cell>({
      rank: (cell) => figure(cell?.rank),
      median: (cell) => figure(cell?.score.median),
      'median low': (cell) => figure(intervalEnds(cell?.score.interval)[0]),
      'median high': (cell) => figure(intervalEnds(cell?.score.interval)[1]),
      submission: (cell) => cell?.submissionId ?? '',
    }).map(([title, of]) => [`${track} ${title}`, (row) => of(cellOf(row, track))]);
  return [
    ['team', ({ name }) => name],
    ['baseline', ({ baseline }) => figure(baseline)],
    ...tracks.flatMap(({ name }) => ofTrack(name)),
    ['phase', () => phase],
    ['version', () => figure(version)],
    ['basis', () => basis],
    ['provisional', () => figure(provisional)],
    ['unsealed', () => figure(unrounded ?? unsealed)],
    ...tracks.map(({ name, measure }): Column => [`${name} metric`, () => measure]),
    ...tracks.map(({ name }): Column => [
      `${name} interval unreliable`,
      (row) => unreliability(cellOf(row, name)?.score)?.reason ?? '',
    ]),
  ];
}

/** Columns for a person: the score as its board rounds it, and the rank. */
function readingColumns({ tracks }: Overview): Column[] {
  const ofTrack = ({ name, measure, precision }: Overview['tracks'][number]): Column => [
    name,
    (row) => {
      const cell = cellOf(row, name);
      const score = formatScore(cell?.score.median, precision);
      return { figure: cell ? `${score} (${cell.rank})` : '–' };
    },
    measure,
  ];
  return [['Team', ({ name }) => name], ...tracks.map(ofTrack)];
}

function notesOf(overview: Overview): string[] {
  const { phase, version, basis, provisional, sealed, withheld, unsealed, sort, tracks } = overview;
  const lower = tracks.filter(({ direction }) => direction === 'lower').map(({ name }) => name);
  const what = [
    provisional && 'Provisional.',
    `Phase ${phase}, test set version ${version}, ${basis === 'all' ? 'all examples' : `${basis} part`}.`,
    sealed && `The scores are ${withheld ? 'withheld' : 'sealed'} until a reveal.`,
    unsealed && "Sealed scores, of each team's best entry, final or not: no final ranking.",
    roundingNote(tracks.at(0)?.precision),
    overview.unrounded && UNROUNDED_NOTE,
  ];
  const unreliable = tracks.flatMap(({ name }) =>
    unreliableReasons(overview.rows.map((row) => cellOf(row, name)?.score)).map(
      (reason) => `Some intervals on the board of ${name} are unreliable. ${reason}`,
    ),
  );
  const how = [
    "A cell has the median over seeds, and the rank on that track's board, where the intervals are.",
    lower.length > 0 && `Lower is better in ${lower.join(', ')}.`,
    sort === null
      ? 'Rows are in order of the number of tracks, then of mean rank, which is no overall ranking.'
      : `Rows are in the order of ${sort}.`,
  ];
  return (sealed ? [what] : [what, [...how, ...unreliable]]).map((sentences) =>
    sentences.filter(Boolean).join(' '),
  );
}
