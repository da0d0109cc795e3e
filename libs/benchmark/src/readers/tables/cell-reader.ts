import type { Problem, ProblemList, Table } from '@holdout/formats';

/** Why a cell holds no valid value. */
export class CellError {
  constructor(
    readonly code: string,
    /** A message that is costly to build can be a function. */
    readonly message: string | (() => string),
    /** An error of the `file` has one cause for many rows, and is reported once. */
    readonly scope: 'row' | 'file' = 'row',
  ) {}
}

const EMPTY = new CellError('empty-value', 'This row has no value. Every row needs one.');

/** Reads the cells of one file's column of labels or predictions. */
export interface CellReader<Value> {
  /** The values are class numbers, so each spelling need be read only once, which is much faster. */
  readonly readsClasses?: true;
  /** `row` has all the cells of a gold file's row. */
  read(cell: string, line: number, row?: readonly string[]): Value | CellError;
  /** Reports problems that show only once all cells are read. */
  finish?(problems: ProblemList): void;
  /** A warning about a file of predictions whose cells were all valid. */
  warning?(): Problem | undefined;
}

/** `reader.read`, with each error added to `problems`. The caller must then refuse the file. */
export function reportingReader<Value>(
  reader: CellReader<Value>,
  problems: ProblemList,
): (cell: string, line: number, row?: readonly string[]) => Value {
  const reported = new Set<string>();
  return (cell, line, row) => {
    const value = reader.read(cell, line, row);
    if (!(value instanceof CellError)) return value;
    const { code, message, scope } = cell.trim() === '' ? EMPTY : value;
    if (scope === 'row') problems.addForRow(code, line, message);
    else if (!reported.has(code)) problems.addForFile(code, message, line);
    reported.add(code);
    return NaN as Value;
  };
}

/**
 * The fast path for the usual file of classes: two columns, whose ids are 0, 1, 2 and so on.
 * It returns nothing for any other file, or if `read` gives no number for some spelling. The caller
 * then reads row by row, which finds the lines of the problems.
 */
export function readClassesFast(
  table: Table,
  id: number | undefined,
  value: number,
  read: (cell: string) => unknown,
): Int32Array | undefined {
  const rows = id === 0 && value === 1 ? table.countedRows?.() : undefined;
  if (!rows) return undefined;
  const known = rows.spellings.map((cell) => read(cell));
  if (!known.every((one) => typeof one === 'number')) return undefined;
  return lookUp(rows.of, Int32Array.from(known));
}

function lookUp(spellings: Uint16Array, classes: Int32Array): Int32Array {
  const values = new Int32Array(spellings.length);
  for (let row = 0; row < values.length; row++) values[row] = classes[spellings[row]];
  return values;
}
