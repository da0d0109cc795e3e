import { column } from './files.js';

// An invented task of 159 rows in four genres. One genre has 30 rows, and the last has one too few
// to be shown to a participant.

export const SIZES = { news: 60, fiction: 40, 'a=b & <c>': 30, secret: 29 };
const GENRES = Object.entries(SIZES).flatMap(([genre, size]) =>
  Array.from({ length: size }, (_, at) => ({ genre, at })),
);
const label = (row: number, isRight: boolean) => ((row % 2 === 0) === isRight ? 'yes' : 'no');

export const slicedTask = (name: string) => ({
  name,
  type: 'classification',
  labels: ['no', 'yes'],
  metrics: 'accuracy',
  columns: { slices: ['genre'] },
  gold: 'gold.tsv',
});

export const slicedGold = {
  'gold.tsv': `index\tlabel\tgenre\n${GENRES.map(({ genre }, row) => `${row}\t${label(row, true)}\t${genre}\n`).join('')}`,
};

/** Predictions that miss the first so many rows of each genre, in the order of `SIZES`. */
export const missingByGenre = (...misses: number[]) =>
  column(
    'prediction',
    GENRES.map(({ genre, at }, row) => label(row, at >= misses[Object.keys(SIZES).indexOf(genre)])),
  );
