import { type ColumnName, placeIn, type Problem, readTable, type Table } from '@holdout/formats';
import type { PredictionRequest } from '../../model/index.js';
import { PREDICTION_NAMES } from '../choose-column.js';
import { load } from '../files.js';
import { ID_NAMES } from '../ids.js';
import { throwProblems } from '../refuse.js';
import { type CellReader, readClassesFast, reportingReader } from './cell-reader.js';
import { type Joined, TableJoin } from './join.js';
import { openNamedTable } from './named-table.js';
import type { ValueColumn } from './prediction-columns.js';
import { startsWithHeader } from './unknown-header.js';
import { recogniseSize, warnOfSplit } from './wrong-file.js';

export interface PredictionFormat<Value, Values = Value[]> extends ValueColumn {
  reader: CellReader<Value>;
  /** An empty array of the task's size, to be filled in. A typed one is faster for numbers. */
  values: Values & Record<number, Value>;
}

/** Opens a table in the task's format, or else one whose header may have the usual names or `names`. */
export async function openPredictionTable(
  request: PredictionRequest,
  names: string[],
  isValue?: (cell: string) => boolean,
  hasHeader = false,
): Promise<Table> {
  // Drop the names that are also valid values: `id` is the code of Indonesian.
  const headerNames = [...ID_NAMES, ...PREDICTION_NAMES, ...names].filter((one) => !isValue?.(one));
  const { task, source, limits } = request;
  if (task.predictions && !hasHeader) return openNamedTable(request, { headerNames, isValue });
  const file = await load(source);
  const table = await readTable(file, { limits, headerNames, nested: task.nested });
  return hasHeader || startsWithHeader(table, task, isValue)
    ? readTable(file, { limits, headerNames, header: true })
    : table;
}

/** Reads one value a row from the request's file, or from `opened` if the caller has its table. */
export async function readPredictionRows<Value, Values>(
  request: PredictionRequest,
  format: PredictionFormat<Value, Values>,
  opened?: Table,
): Promise<Joined<Values> & { column?: ColumnName; warnings: Problem[] }> {
  const { task } = request;
  const { reader, values, names = [], fallbackNames, isValue } = format;
  const table =
    opened ?? (await openPredictionTable(request, [...names, ...fallbackNames], isValue));
  const join = new TableJoin(table, request, format);
  const { id, value, column, warnings } = join.columns;
  const classes =
    reader.readsClasses && !task.ids
      ? readClassesFast(table, id, value, (cell) => reader.read(cell, 0))
      : undefined;

  if (classes?.length === task.size && values instanceof Int32Array) {
    values.set(classes);
  } else {
    const read = reportingReader(reader, join.problems);
    const rows = join.fill(values, (cells, line) => read(cells[value], line));
    checkRowCount(table, join, rows, request);
    reader.finish?.(join.problems);
    throwProblems(join.problems, table);
  }

  const warning = reader.warning?.();
  if (warning) warnings.push(placeIn(table, { ...warning, file: table.file }));
  warnings.push(...warnOfSplit(table.file, request));
  return { values, byPosition: id === undefined, column, warnings };
}

/** Adds to the join's problems if the table does not have each of the task's rows once. */
export function checkRowCount(
  table: Table,
  join: TableJoin,
  rows: number,
  request: PredictionRequest,
): void {
  const wrongFile = recogniseSize(rows, request);
  if (wrongFile) join.problems.addForFile(wrongFile.code, wrongFile.message);
  else join.checkComplete(rows, adviseOnCount(table, rows - request.task.size));
}

function adviseOnCount({ header, hasNoLines }: Table, excess: number): string {
  const advice = 'Write one prediction for each example, best with an `index` column.';
  const mayHaveHeader = excess === 1 && !header && !hasNoLines;
  return mayHaveHeader
    ? `${advice} If the first line is a header, make it \`prediction\`.`
    : advice;
}
