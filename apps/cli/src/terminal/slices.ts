import type { Schemas } from '@holdout/client';
import {
  type Digits,
  counted,
  digitsOf,
  formatScore,
  slicesOf,
  sliceTitle,
} from '@holdout/formats';
import { markedInterval } from './intervals.js';
import { table } from './table.js';

type Result = Omit<Schemas['Result'], 'version'>;

export function renderSlices(result: Result): string {
  const slices = slicesOf(result);
  if (slices.length === 0) return '';
  const digits = (task: string): Digits => digitsOf(result.precision, task);
  const rows = slices.map(({ score, ...slice }) => [
    sliceTitle(slice),
    counted(slice.examples),
    formatScore(score?.median, digits(slice.task)),
    score ? markedInterval(score, digits(slice.task)) : 'not scored',
    formatScore(score?.mean, digits(slice.task)),
  ]);
  const header = ['Slice', 'Examples', 'Median', '95% interval', 'Mean'];
  const grid = table([header, ...rows], (at) => at === 0);
  return slices.every(({ score }) => score)
    ? grid
    : `${grid}\nA slice is not scored if a metric is undefined on its rows, or a program fails on them.`;
}

/** The slices that a board can be ranked by. */
export function renderSliceList({ slices }: Schemas['SliceList']): string {
  if (slices.length === 0) return 'This board shows no slices.';
  const rows = slices.map(({ sort, examples }) => [sort, counted(examples)]);
  return table([['--sort', 'Examples'], ...rows], (at) => at === 0);
}
