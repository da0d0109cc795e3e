/** Columns of the types whose cells hold more than one label: answers, and a sentence's tags. */
import { columnKey, findColumns, InputError, type Table } from '@holdout/formats';

export type Columns = Pick<Table, 'file' | 'header' | 'width'>;

export const columnsNamed = (columns: Columns, names: readonly string[]): number[] =>
  findColumns(columns as Table, names);

/** The column that the definition declares under `key`, or else the only one with one of `names`. */
export function goldColumn(
  columns: Columns,
  key: 'id' | 'label' | 'cluster',
  declared: string | number | undefined,
  names: readonly string[],
): number | undefined {
  const refuse = (code: string, cause: string): never => {
    const message = `${cause} Set \`columns.${key}\` to a column's name, or its position from 0 to ${columns.width - 1}.`;
    throw new InputError({ code, file: columns.file, message });
  };
  const found =
    typeof declared === 'number'
      ? [declared].filter((column) => column < columns.width)
      : columnsNamed(columns, declared === undefined ? names : [declared]);
  if (found.length === 0 && declared !== undefined) {
    refuse('missing-column', `This file lacks the column that \`columns.${key}\` gives.`);
  }
  if (found.length > 1) {
    refuse('ambiguous-column', `Columns ${found.join(' and ')} could each hold the ${key}.`);
  }
  return found.at(0);
}

/** The table with its columns of one of `names` called `name`, unless it has a column of that name. */
export function withColumnName(table: Table, name: string, names: readonly string[]): Table {
  if (!table.header || findColumns(table, [name]).length > 0) return table;
  const keys = names.map(columnKey);
  return {
    ...table,
    header: table.header.map((own) => (keys.includes(columnKey(own)) ? name : own)),
  };
}

/** The list or object that a table holds as JSON text, if the cell is such. */
export function nestedValue(cell: string): unknown {
  if (!/^\s*[[{]/.test(cell)) return undefined;
  try {
    return JSON.parse(cell);
  } catch {
    return undefined;
  }
}
