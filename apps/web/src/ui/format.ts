import type { Schemas } from '@holdout/client';

export type Basis = Schemas['Result']['basis'];

/** The public part of a test set is released to a tenth, and a second decimal would claim more. */
export function score(value: number | null | undefined, basis: Basis): string {
  if (value === null || value === undefined) return '–';
  const size = Math.abs(value);
  const plain = size.toFixed(basis === 'public' ? 1 : 2);
  // JSON has no infinity, so the largest number stands for an interval's open end.
  const digits = size === Number.MAX_VALUE ? '∞' : size < 1e9 ? plain : size.toExponential(3);
  return value < 0 && Number(plain) !== 0 ? `−${digits}` : digits;
}

export const interval = (ends: number[] | null, basis: Basis): string =>
  ends ? `${score(ends[0], basis)} to ${score(ends[1], basis)}` : '–';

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
