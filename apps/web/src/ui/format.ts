import {
  describeRounding,
  type Digits,
  formatEnds,
  formatGap,
  formatScore,
  hasInterval,
} from '@holdout/formats/scores';

export { type Digits, digitsOf, hasInterval, isBounded } from '@holdout/formats/scores';

/** The site sets a true minus sign, and a dash for no value. */
const typeset = (text: string): string => (text === '-' ? '–' : text.replace(/^-/, '−'));

export const score = (value: number | null | undefined, digits: Digits): string =>
  typeset(formatScore(value, digits));

/** A difference or a deviation, which reads as zero only if it is. */
export const gap = (value: number, digits: Digits): string => typeset(formatGap(value, digits));

export function interval(ends: number[] | null, digits: Digits, ofGap = false): string {
  if (!ends) return '–';
  if (!hasInterval({ interval: ends })) return 'no interval';
  return formatEnds(ends, digits, ofGap).map(typeset).join(' to ');
}

/** An interval where no column's title names it. */
export const namedInterval = (of: { interval: number[] }, digits: Digits): string =>
  `${hasInterval(of) ? '95% interval ' : ''}${interval(of.interval, digits)}`;

/** A clause on how far the feedback policy rounded the scores, if it did. */
export const rounded = ({ rounding }: Pick<Digits, 'rounding'>): string =>
  rounding ? `, ${describeRounding(rounding)}` : '';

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
