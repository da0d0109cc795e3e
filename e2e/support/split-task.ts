import { column } from './files.js';

/** An invented task of 200 rows, of which the first 60 are public. */
export const ROWS = 200;
export const PUBLIC_ROWS = 60;

const rows = Array.from({ length: ROWS }, (_, row) => row);
const label = (row: number, isFlipped: boolean) => ((row % 2 === 0) === isFlipped ? 'no' : 'yes');

export const splitTask = (name: string, gold = `${name}.tsv`) => ({
  name,
  type: 'classification',
  labels: ['no', 'yes'],
  metrics: 'accuracy',
  report: ['macro-f1', 'mcc'],
  columns: { split: 'split' },
  gold,
});

/** With `genreOf`, it has a column to slice by. */
export function splitGold(isFlipped = (row: number) => row < 0, genreOf?: (row: number) => string) {
  const lines = rows.map((row) => [
    row,
    label(row, isFlipped(row)),
    row < PUBLIC_ROWS ? 'public' : 'private',
    ...(genreOf ? [genreOf(row)] : []),
  ]);
  const header = ['index', 'label', 'split', ...(genreOf ? ['genre'] : [])];
  return [header, ...lines].map((cells) => `${cells.join('\t')}\n`).join('');
}

/** Predictions that miss the first few rows of each part of the unflipped gold. */
export const missing = (inPublic: number, inPrivate: number) =>
  column(
    'prediction',
    rows.map((row) =>
      label(row, row < PUBLIC_ROWS ? row < inPublic : row < PUBLIC_ROWS + inPrivate),
    ),
  );
