/** A number of decimals, or six significant digits for a score of unknown scale. */
export type Digits = number | 'significant';

const SIGNIFICANT = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 6,
  maximumFractionDigits: 2,
  roundingPriority: 'morePrecision',
  useGrouping: false,
});

/** JSON has no infinity, so the largest number stands for an interval's open end. */
const isOpenEnd = (value: number): boolean => Math.abs(value) === Number.MAX_VALUE;

/** A score or a difference without an interval has one that is open at both ends. */
export const hasInterval = ({ interval }: { interval: readonly number[] }): boolean =>
  !interval.every(isOpenEnd);

/** Formats a score for display. A perplexity can have dozens of digits. */
export function formatScore(value: number | null | undefined, decimals: Digits = 2): string {
  if (value === null || value === undefined) return '-';
  if (isOpenEnd(value)) return value > 0 ? '∞' : '-∞';
  const size = Math.abs(value);
  if (size >= 1e9) return value.toExponential(3);
  if (decimals !== 'significant') return value.toFixed(decimals);
  return size > 0 && size < 1e-6 ? value.toExponential(3) : SIGNIFICANT.format(value);
}

export const formatInterval = (interval: readonly number[], decimals: Digits = 2): string =>
  hasInterval({ interval })
    ? `[${interval.map((end) => formatScore(end, decimals)).join(', ')}]`
    : 'none';

/** The two ends for a spreadsheet, which are blank if there is no interval. */
export const intervalEnds = (interval: readonly number[] | undefined): (number | null)[] =>
  interval && hasInterval({ interval }) ? [...interval] : [null, null];

/**
 * Points take `usual` decimals, but those of the public part are released to a tenth, and a second
 * decimal would claim more. Scores in their own units may have any scale.
 */
export function decimalsFor(basis: string, ownUnits = false, usual = 2): Digits {
  if (ownUnits) return 'significant';
  return basis === 'public' ? 1 : usual;
}
