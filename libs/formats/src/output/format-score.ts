/** How scores are written for people. The web site imports this file, so it imports nothing. */

/** How a feedback policy rounded scores before their release. */
export interface Rounding {
  /** Scores were rounded to this many decimals, unless `significant` is set. */
  decimals: number;
  /** They kept this many significant digits instead, and one more from 100 up. */
  significant?: number;
}

/** How many digits one kind of score is shown with. */
export interface Digits {
  decimals: number;
  /** For a score of unknown scale: decimals are added until it has this many significant digits. */
  significant?: number;
  /** No digit is shown beyond those that the policy released. */
  rounding?: Rounding | null;
}

/** The digits of an overall score, with those of its tasks and their metrics. */
export interface Precision extends Digits {
  tasks: Record<string, Digits & { metrics: Record<string, Digits> }>;
}

const own = <Value>(record: Record<string, Value>, key?: string): Value | undefined =>
  key !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;

/** The digits of the overall score, of a task's, or of one metric of a task. */
export function digitsOf(precision: Precision, task?: string, metric?: string): Digits {
  const ofTask = own(precision.tasks, task);
  const { decimals, significant } = own(ofTask?.metrics ?? {}, metric) ?? ofTask ?? precision;
  return { decimals, significant, rounding: precision.rounding };
}

/**
 * The decimals that a reader chose, if any, in place of the metric's. A score that a policy rounded
 * keeps the digits that were released: rounded again, 35.46 would go by way of 35.5 to 36.
 */
export function withDecimals(digits: Digits, decimals?: number): Digits {
  if (decimals === undefined) return digits;
  const { rounding } = digits;
  return { decimals: rounding ? MOST_DECIMALS : decimals, rounding };
}

/** JSON has no infinity, so the largest number stands for an interval's open end. */
export const isBounded = (value: number): boolean => Math.abs(value) < Number.MAX_VALUE;

/** A score or a difference without an interval has one that is open at both ends. */
export const hasInterval = ({ interval }: { interval: readonly number[] }): boolean =>
  interval.some(isBounded);

/** The two ends for a spreadsheet, which are blank if there is no interval. */
export const intervalEnds = (interval: readonly number[] | undefined): (number | null)[] =>
  interval && hasInterval({ interval }) ? [...interval] : [null, null];

/** A smaller gap is an error of floating point. */
const NOISE = 1e-12;
/** A tiny score that needs more decimals, or a huge one, is written with an exponent. */
const MOST_DECIMALS = 9;
const TINY = 1e-6;
const HUGE = 1e9;

/** The decimals that give a number this many significant digits, once it is rounded to them. */
const decimalsTo = (significant: number, size: number): number =>
  significant - 1 - Number(size.toExponential(significant - 1).split('e')[1]);

/** The significant digits that a policy leaves of a score in its own units. */
export const keptDigits = (significant: number, score: number): number =>
  significant + (Math.abs(score) < 100 ? 0 : 1);

function releasedDecimals(size: number, rounding: Digits['rounding']): number {
  if (!rounding) return Infinity;
  if (rounding.significant === undefined) return rounding.decimals;
  return Math.max(0, decimalsTo(keptDigits(rounding.significant, size), size));
}

const wantedDecimals = (size: number, { decimals, significant }: Digits): number =>
  significant && size > 0 ? Math.max(decimals, decimalsTo(significant, size)) : decimals;

/** `decimals` in place of the metric's own. */
function spell(value: number, decimals: number, { rounding }: Digits): string {
  if (!isBounded(value)) return value > 0 ? '∞' : '-∞';
  const size = Math.abs(value);
  const places = Math.min(decimals, releasedDecimals(size, rounding));
  if (size >= HUGE || (size > 0 && size < TINY && places > MOST_DECIMALS)) {
    return value.toExponential(Math.min(4, keptDigits(rounding?.significant ?? 4, size)) - 1);
  }
  const text = size.toFixed(Math.min(places, MOST_DECIMALS));
  return value < 0 && Number(text) !== 0 ? `-${text}` : text;
}

/** A score. A plain number of decimals is for figures that are no metric's, such as a share. */
export function formatScore(value: number | null | undefined, digits: Digits | number): string {
  if (value === null || value === undefined) return '-';
  const given = typeof digits === 'number' ? { decimals: digits } : digits;
  return spell(value, wantedDecimals(Math.abs(value), given), given);
}

/** At least `decimals`, and enough that none of these gaps reads as zero. */
function decimalsToShow(gaps: number[], decimals: number): number {
  const sizes = gaps.map(Math.abs).filter((size) => size > NOISE && isBounded(size));
  const hidden = sizes.filter((size) => Number(size.toFixed(Math.min(decimals, 100))) === 0);
  return Math.max(decimals, ...hidden.map((size) => decimalsTo(1, size)));
}

const halfWidthOf = ([low, high]: readonly number[]): number =>
  isBounded(low) && isBounded(high) ? high / 2 - low / 2 : Infinity;

/**
 * A difference of scores or a standard deviation, which reads as zero only if it is.
 * Below a policy's last decimal it reads as "<0.1".
 */
export function formatGap(value: number | null | undefined, digits: Digits): string {
  if (value === null || value === undefined) return '-';
  const gap = Math.abs(value) > NOISE ? value : 0;
  const text = spell(gap, decimalsToShow([gap], wantedDecimals(Math.abs(gap), digits)), digits);
  if (gap !== 0 && Number(text) === 0) return belowRounding(digits);
  // 23.4 - 22.1 is not 1.30: that zero was never released.
  return digits.rounding?.significant ? text.replace(/\.0+$|(?<=\.\d+?)0+$/, '') : text;
}

const belowRounding = ({ rounding }: Digits): string => {
  const decimals = rounding?.decimals ?? 0;
  return `<${(10 ** -decimals).toFixed(decimals)}`;
};

/**
 * The two ends, with the same decimals, and enough of them to tell the ends apart. With `ofGap`,
 * an end reads as zero only if it is, since that decides whether the gap is significant.
 */
export function formatEnds(interval: readonly number[], digits: Digits, ofGap = false): string[] {
  const size = Math.max(0, ...interval.filter(isBounded).map(Math.abs));
  const excludesZero = ofGap && interval[0] * interval[1] > 0;
  const gaps = [halfWidthOf(interval), ...(excludesZero ? interval : [])];
  const decimals = decimalsToShow(gaps, wantedDecimals(size, digits));
  return interval.map((end) => spell(end, decimals, digits));
}

export const formatInterval = (
  interval: readonly number[],
  digits: Digits,
  ofGap = false,
): string =>
  hasInterval({ interval }) ? `[${formatEnds(interval, digits, ofGap).join(', ')}]` : 'none';

const NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six'];
const inWords = (count: number): string => NUMBERS[count] ?? String(count);

/** How far a policy rounded, as in "rounded to a tenth of a point". */
export function describeRounding({ decimals, significant }: Rounding): string {
  if (significant) return `to ${inWords(significant)} or ${inWords(significant + 1)} digits`;
  return ['to whole points', 'to a tenth of a point'][decimals] ?? `to ${decimals} decimals`;
}

/** The sentence beside scores that a policy rounded, or false if it did not. */
export const roundingNote = ({ rounding }: Pick<Digits, 'rounding'> = {}): string | false =>
  rounding ? `Scores are rounded ${describeRounding(rounding)}.` : false;

/** For a phase that rounds its scores and seals none. */
export const ROUNDING_ONLY_SLOWS =
  'Rounding only slows probing: enough submissions still recover the labels.';

export const UNROUNDED_NOTE = "An organiser's view of exact scores. Ranks go by the rounded ones.";
