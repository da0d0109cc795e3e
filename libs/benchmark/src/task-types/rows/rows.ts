import type { Problem, ProblemList } from '@holdout/formats';
import type { Classes, PreparedMetric } from '@holdout/metrics';
import type { Scorer } from '../task-type.js';

/** The gold of a task that has one value a row, in the order of the manifest's ids. */
export interface RowGold {
  /** Null for a row that is left out of scoring. */
  values: (number | null)[];
  /** Each id's row in the gold file, where that differs. It is secret: files get sorted by label. */
  fileRows?: number[];
}

export interface RowPredictions {
  values: Float64Array | Int32Array;
  /** The file had no ids, so the values are in the gold file's order, not the manifest's. */
  byPosition: boolean;
}

export interface Fault {
  code: string;
  /** A function, if it is costly to word. */
  message: string | (() => string);
  /** One cause for many rows: it is reported once. */
  ofFile?: boolean;
}

const EMPTY: Fault = {
  code: 'empty-value',
  message: 'This row has no value. Every row needs one.',
};

/** Reads the cells of one file's value column. */
export interface ValueReader {
  /** Its values are classes, and it need see each spelling only once. */
  readonly readsClasses?: true;
  /** NaN if the cell holds no valid value. */
  read(cell: string, line: number): number;
  /** Why `read` refused a cell that is not empty. */
  explain(cell: string): Fault;
  /** Reports what shows only once all cells are read. */
  finish?(problems: ProblemList): void;
  /** What is doubtful in predictions that were all read. */
  warning?(): Problem | undefined;
}

/** `reader.read`, with each cell that it refuses added to `problems`. */
export function reportingReader(reader: ValueReader, problems: ProblemList): ValueReader['read'] {
  const reported = new Set<string>();
  return (cell, line) => {
    const value = reader.read(cell, line);
    if (!Number.isNaN(value)) return value;
    const { code, message, ofFile } = cell.trim() === '' ? EMPTY : reader.explain(cell);
    if (!ofFile) problems.addForRow(code, line, message);
    else if (!reported.has(code)) problems.addForFile(code, message, line);
    reported.add(code);
    return NaN;
  };
}

export function rowScorer(
  gold: RowGold,
  prepare: (gold: Float64Array) => Pick<PreparedMetric<'numbers'>, 'tally'>,
): Scorer<RowPredictions> {
  const { values } = gold;
  const filled = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) filled[row] = values[row] ?? 0;
  const metric = prepare(filled);
  const scored = values.includes(null)
    ? { count: 1, of: Int32Array.from(values, (value) => (value === null ? -1 : 0)) }
    : undefined;
  return (run, blocks = scored) => metric.tally(alignedValues(gold, run), blocks);
}

/** A run's values in the order of the gold's. */
export const alignedValues = ({ fileRows }: RowGold, run: RowPredictions): ArrayLike<number> =>
  run.byPosition && fileRows ? fileRows.map((row) => run.values[row]) : run.values;

const SCORED = new WeakMap<RowGold, Int32Array>();

function scoredGold(gold: RowGold): Int32Array {
  const { values } = gold;
  const of =
    SCORED.get(gold) ??
    new Int32Array(
      values.includes(null) ? values.filter((value) => value !== null) : (values as number[]),
    );
  SCORED.set(gold, of);
  return of;
}

/** The gold of the rows that are scored. */
export const scoredClasses = (labels: string[], gold: RowGold): Classes => ({
  labels,
  of: scoredGold(gold),
});

/** A run's classes for those rows. */
export function scoredPredictions(gold: RowGold, run: RowPredictions): ArrayLike<number> {
  const values = alignedValues(gold, run);
  const { length } = scoredGold(gold);
  if (length === values.length) return values;
  const scored = new Int32Array(length);
  for (let row = 0, at = 0; at < length; row++) {
    if (gold.values[row] !== null) scored[at++] = values[row];
  }
  return scored;
}

export const restrictRows = (gold: RowGold, isKept: (row: number) => boolean): RowGold => ({
  ...gold,
  values: gold.values.map((value, row) => (isKept(row) ? value : null)),
});

export function rowUnits(_: unknown, { values }: RowGold): Int32Array {
  const units = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) units[row] = values[row] === null ? -1 : row;
  return units;
}
