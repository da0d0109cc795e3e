import type { Schemas } from '@holdout/client';

/** What decides how many digits a score is shown with. Results, boards and comparisons have it. */
export type Precision = Pick<Schemas['Result'], 'basis' | 'ownUnits'>;

const SIGNIFICANT = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 6,
  maximumFractionDigits: 2,
  roundingPriority: 'morePrecision',
  useGrouping: false,
});

/** JSON has no infinity, so the largest number stands for an interval's open end. */
export const isBounded = (value: number): boolean => Math.abs(value) < Number.MAX_VALUE;

/** A score or a difference without an interval has one that is open at both ends. */
export const hasInterval = (of: { interval: number[] }): boolean => of.interval.some(isBounded);

/**
 * Points on the public part are released to a tenth, and a second decimal would claim more.
 * Scores in their own units may have any scale, so they keep six significant digits.
 */
function digitsOf(size: number, { basis, ownUnits }: Precision): string {
  if (!isBounded(size)) return '∞';
  if (size >= 1e9) return size.toExponential(3);
  if (!ownUnits) return size.toFixed(basis === 'public' ? 1 : 2);
  return size > 0 && size < 1e-6 ? size.toExponential(3) : SIGNIFICANT.format(size);
}

export function score(value: number | null | undefined, precision: Precision): string {
  if (value === null || value === undefined) return '–';
  const digits = digitsOf(Math.abs(value), precision);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

export function interval(ends: number[] | null, precision: Precision): string {
  if (!ends) return '–';
  if (!hasInterval({ interval: ends })) return 'no interval';
  return `${score(ends[0], precision)} to ${score(ends[1], precision)}`;
}

/** An interval where no column's title names it. */
export const namedInterval = (of: { interval: number[] }, precision: Precision): string =>
  `${hasInterval(of) ? '95% interval ' : ''}${interval(of.interval, precision)}`;

/** How far the scores of the public part are rounded. */
export const rounding = ({ ownUnits }: Precision): string =>
  ownUnits ? 'to three or four digits' : 'to a tenth of a point';

export const range = ([best, worst]: number[]): string =>
  best === worst ? String(best) : `${best}–${worst}`;

export const count = (value: number): string => value.toLocaleString('en');

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** 110M, or 2.5e21 past the trillions. */
export const amount = (value: number): string =>
  value < 1e15
    ? value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 })
    : Number(value.toPrecision(3)).toExponential().replace('+', '');

export function bytes(size: number): string {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return `${Number((size / 1000 ** step).toPrecision(3))} ${['B', 'kB', 'MB', 'GB'][step]}`;
}

/** One word of a shell command. */
export const shellWord = (text: string): string =>
  /^[\w./:=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
