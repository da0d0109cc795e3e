import { columnKey, findColumns, type Table } from '@holdout/formats';
import { fieldsOf } from './files.js';
import { refuse } from './refuse.js';

export type Columns = Pick<Table, 'file' | 'header' | 'width'>;

export const columnsNamed = (columns: Columns, names: readonly string[]): number[] =>
  findColumns(columns as Table, names);

/** The column that the definition declares under `key`, or else the only one with one of `names`. */
export function goldColumn(
  columns: Columns,
  key: 'id' | 'label' | 'document' | 'cluster' | 'group',
  declared: string | number | undefined,
  names: readonly string[],
): number | undefined {
  const fix = `Set \`columns.${key}\` to a column's name, or its position from 0 to ${columns.width - 1}.`;
  const found =
    typeof declared === 'number'
      ? [declared].filter((column) => column < columns.width)
      : columnsNamed(columns, declared === undefined ? names : [declared]);
  if (found.length === 0 && declared === undefined) return undefined;
  const ifNone = `This file lacks the column that \`columns.${key}\` gives. ${fix}`;
  return onlyColumn(columns, found, key, fix, ifNone);
}

/** Renames the columns that have one of `names` to `name`, unless a column has that name already. */
export function withColumnName(table: Table, name: string, names: readonly string[]): Table {
  if (!table.header || findColumns(table, [name]).length > 0) return table;
  return { ...table, header: table.header.map((own) => (isNamed(own, names) ? name : own)) };
}

/** The list or object that a table holds as JSON text, if the cell is such. */
export function nestedValue(cell: string): object | undefined {
  if (!/^\s*[[{]/.test(cell)) return undefined;
  try {
    return JSON.parse(cell) as object;
  } catch {
    return undefined;
  }
}

export const textsOf = (list: unknown): string[] =>
  (list as unknown[]).map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));

/** A JSON list, a Python or NumPy list as pandas writes it into a cell, or words between spaces. */
export function listIn(cell: string): string[] {
  const value = nestedValue(cell);
  if (Array.isArray(value)) return textsOf(value);
  const inner = /^\s*\[([^]*)\]\s*$/.exec(cell)?.[1];
  if (inner === undefined) return fieldsOf(cell);
  const items = inner.match(/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,]+/g) ?? [];
  return items.map((item) => item.replace(/^(['"])(.*)\1$/, '$2').replace(/\\(['\\])/g, '$1'));
}

/** The column with this position or name, if the table has just one. */
export function columnAt(table: Table, column: string | number | undefined): number | undefined {
  if (typeof column !== 'string') {
    return column !== undefined && column < table.width ? column : undefined;
  }
  const alike = findColumns(table, [column]);
  const found = alike.length > 1 ? alike.filter((at) => table.header?.[at] === column) : alike;
  return found.length === 1 ? found[0] : undefined;
}

/** The first of these columns that the table has. */
export const firstColumn = (
  table: Table,
  columns: readonly (string | number | undefined)[],
): number | undefined =>
  columns.map((column) => columnAt(table, column)).find((at) => at !== undefined);

export const namesAmong = (...columns: (string | number | undefined)[]): string[] =>
  columns.filter((column) => typeof column === 'string');

export const isNamed = (cell: string, names: readonly string[]): boolean =>
  names.some((name) => columnKey(name) === columnKey(cell));

/** Returns the only column in `found`. The message for several ends in `fix`; that for none is `ifNone`. */
export function onlyColumn(
  table: Columns,
  found: number[],
  noun: string,
  fix: string,
  ifNone: string,
): number {
  if (found.length === 0) refuse(table, 'missing-column', ifNone);
  if (found.length === 1) return found[0];
  const message = `Columns ${found.join(' and ')} could each hold the ${noun}. ${fix}`;
  return refuse(table, 'ambiguous-column', message);
}
