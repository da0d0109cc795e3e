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
  const metric = prepare(new Float64Array(values.map((value) => value ?? 0)));
  const scored = values.includes(null)
    ? { count: 1, of: Int32Array.from(values, (value) => (value === null ? -1 : 0)) }
    : undefined;
  return (run, blocks = scored) => metric.tally(alignedValues(gold, run), blocks);
}

/** A run's values in the order of the gold's. */
export const alignedValues = ({ fileRows }: RowGold, run: RowPredictions): ArrayLike<number> =>
  run.byPosition && fileRows ? fileRows.map((row) => run.values[row]) : run.values;

/** The gold of the rows that are scored. */
export const scoredClasses = (labels: string[], { values }: RowGold): Classes => ({
  labels,
  of: values.filter((value) => value !== null),
});

/** A run's values for those rows. */
export function scoredPredictions(gold: RowGold, run: RowPredictions): ArrayLike<number> {
  const values = alignedValues(gold, run);
  if (!gold.values.includes(null)) return values;
  return Array.from(values).filter((_, row) => gold.values[row] !== null);
}

export const restrictRows = (gold: RowGold, isKept: (row: number) => boolean): RowGold => ({
  ...gold,
  values: gold.values.map((value, row) => (isKept(row) ? value : null)),
});

export const rowUnits = (_: unknown, { values }: RowGold): Int32Array =>
  new Int32Array(values.map((value, row) => (value === null ? -1 : row)));
