import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import { isOverBytes } from '../text/decode-text.js';
import type { Table } from './table.js';

/** The bytes of memory that a value takes once read. In the file it may take far fewer. */
export const VALUE_BYTES = 8;

export interface Column {
  name: string;
  /** The values with their JSON, Parquet or NumPy types. A missing value is an empty cell. */
  values: ArrayLike<unknown>;
}

/** A table of typed values. `lines` is kept only if it tells the rows apart. */
export function columnarTable(
  file: string,
  columns: Column[],
  rows: number,
  lines?: number[],
): Table {
  const ownLines = lines?.every((line, row) => line !== lines[row - 1]) ? lines : undefined;
  const lineOf = (row: number): number => ownLines?.[row] ?? row + 1;
  const fill = (cells: string[], row: number): string[] => {
    for (let at = 0; at < columns.length; at++) cells[at] = cellOf(columns[at].values[row]);
    return cells;
  };
  const isEmpty = rows === 0 || columns.length === 0;
  return {
    file,
    header: columns.map(({ name }) => name.trim()),
    width: columns.length,
    firstRow: isEmpty ? undefined : { cells: fill([], 0), line: lineOf(0) },
    titleRows: 0,
    ...(!ownLines && { hasNoLines: true }),
    forEachRow(visit) {
      const cells: string[] = [];
      for (let row = 0; row < rows; row++) visit(fill(cells, row), lineOf(row));
      return rows;
    },
  };
}

/** A list or an object becomes its JSON text. */
export function cellOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (value === null || value === undefined || ArrayBuffer.isView(value)) return '';
  return JSON.stringify(value, (_, part: unknown) => {
    if (typeof part !== 'bigint') return part;
    return Number.isSafeInteger(Number(part)) ? Number(part) : String(part);
  });
}

export function checkFields(file: string, values: unknown[], { fieldBytes }: Limits): void {
  const row = values.findIndex(
    (value) => typeof value === 'string' && isOverBytes(value, fieldBytes),
  );
  if (row < 0) return;
  const message = `A value in row ${counted(row + 1)} is over the field limit of ${counted(fieldBytes, 'byte')}. Shorten it.`;
  throw new InputError({ code: 'field-too-large', file, message });
}
