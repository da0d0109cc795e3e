import { counted, ProblemList, type Table } from '@holdout/formats';
import type { PredictionRequest, TaskManifest } from '../../model/index.js';
import { warnOfUnusedIds } from '../changed-ids.js';
import { IdMatcher } from './id-matcher.js';
import { describeFormat } from './named-table.js';
import {
  findPredictionColumns,
  type PredictionColumns,
  type ValueColumn,
} from './prediction-columns.js';

/** A value for each of a task's rows. */
export interface Joined<Values> {
  values: Values;
  /** The file had no ids, so the values are in the gold file's order, not the manifest's. */
  byPosition: boolean;
}

/** A run's values in the manifest's order. Only the gold knows the order of its own file. */
export const aligned = <Values extends ArrayLike<unknown>>(
  { fileRows }: { fileRows?: number[] },
  { values, byPosition }: Joined<Values>,
): Values | Values[number][] =>
  byPosition && fileRows ? fileRows.map((row) => values[row]) : values;

/**
 * Joins a table of predictions to a task's rows: by id where the table has ids, and otherwise by
 * position. Every task type reads its tables through this, most of them by `readPredictionRows`.
 */
export class TableJoin {
  readonly columns: PredictionColumns;
  readonly problems: ProblemList;
  private readonly task: TaskManifest;
  private readonly ids: IdMatcher;

  constructor(
    private readonly table: Table,
    request: PredictionRequest,
    /** How to find the column of predictions, or the columns that the caller has found. */
    column: ValueColumn | PredictionColumns,
  ) {
    const { task, limits } = request;
    this.task = task;
    this.columns = 'value' in column ? column : findPredictionColumns(table, request, column);
    if (this.columns.id === undefined) this.columns.warnings.push(...warnOfUnusedIds(table, task));
    this.problems = new ProblemList(table.file, limits);
    this.ids = new IdMatcher(task);
  }

  /**
   * Puts each row's value at its place in `values`, and returns the number of rows. `read` gets the
   * place -1 for a wrong id. `places` says where the rows of a file without ids belong.
   */
  fill<Value>(
    values: Record<number, Value>,
    read: (cells: readonly string[], line: number, place: number) => Value,
    places?: number[],
  ): number {
    const { id } = this.columns;
    let row = 0;
    return this.table.forEachRow((cells, line) => {
      const place = id === undefined ? (places?.[row] ?? row) : this.ids.place(cells[id], line);
      const value = read(cells, line, place);
      if (place >= 0 && place < this.task.size) values[place] = value;
      row++;
    }, this.problems);
  }

  /** Reports wrong or missing ids. For a file without ids it checks the count, and adds `advice`. */
  checkComplete(rows: number, advice: string, noun?: string): void {
    const { name, size } = this.task;
    if (this.columns.id !== undefined) return this.ids.report(this.problems, rows);
    if (rows === size) return;
    const fix = this.task.predictions
      ? `Write one row for each. ${describeFormat(this.task)}`
      : advice;
    const message = `This file has ${counted(rows, 'row')} and no ids, but ${name} has ${counted(size, noun)}. ${fix}`;
    this.problems.addForFile('wrong-row-count', message);
  }
}
