import {
  counted,
  DEFAULT_LIMITS,
  findColumns,
  InputError,
  placeIn,
  type Problem,
  ProblemList,
  type Table,
} from '@holdout/formats';
import { cleanId } from '../task-types/rows/ids.js';
import type { TextRow } from './text-reader.js';

export interface RowColumns {
  /** For each field, the columns that make it, joined by a space. */
  text: number[][];
  id?: number;
  time?: number;
  label?: (cells: readonly string[], line: number) => string | undefined;
}

export const TIME_NAME = 'time';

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

export function lacksColumn(file: string, key: string): InputError {
  const message = `This file lacks a column that \`columns.${key}\` gives, or has two of its name. Correct the key, or the file's header.`;
  return new InputError({ code: 'missing-column', file, message });
}

function rowOf(cells: readonly string[], line: number, columns: RowColumns): TextRow {
  const { text, id, time } = columns;
  const row: TextRow = { fields: text.map((parts) => parts.map((at) => cells[at]).join(' ')) };
  const label = columns.label?.(cells, line);
  if (id !== undefined) row.id = cleanId(cells[id]);
  if (label !== undefined) row.label = label;
  if (time !== undefined) row.time = cells[time];
  return row;
}

/** The rows of a table of test examples, none of which may be malformed. */
export function testRows(table: Table, columns: RowColumns): TextRow[] {
  const problems = new ProblemList(table.file, DEFAULT_LIMITS);
  const rows: TextRow[] = [];
  table.forEachRow((cells, line) => rows.push(rowOf(cells, line, columns)), problems);
  if (problems.isEmpty) return rows;
  throw new InputError(problems.toArray().map((one) => placeIn(table, one)));
}

/** Counts the rows of a training file that have one fault, for a single warning. */
export class Faults extends ProblemList {
  private rows = 0;
  private line: number | undefined;

  constructor(
    file: string,
    private readonly onFault?: () => void,
  ) {
    super(file, DEFAULT_LIMITS);
  }

  override addForRow(_: string, line: number): void {
    this.note(line);
  }

  note(line?: number): void {
    this.rows++;
    this.line ??= line;
    this.onFault?.();
  }

  /** `word` gets `3 rows`. The line is that of the first. */
  warning(code: string, word: (rows: string) => string): Problem[] {
    const { file, rows, line } = this;
    if (rows === 0) return [];
    return [{ code, file, ...(line && { line }), message: word(counted(rows, 'row')) }];
  }

  skipped(): Problem[] {
    return this.warning(
      'rows-skipped',
      (rows) => `Skipped ${rows} with too few or too many cells. Correct any that should count.`,
    );
  }

  unknownLabels(): Problem[] {
    return this.warning(
      'unknown-labels',
      (rows) =>
        `The label is not one that the task takes in ${rows}, so only the text is compared there. ` +
        "Check the file's column of labels, and the task's spellings of them.",
    );
  }
}

/** Visits the rows of a training file, in which a malformed one is skipped with a warning. */
export function visitRows(
  table: Table,
  columns: RowColumns,
  visit: (row: TextRow | null) => void,
  warnings: Problem[],
): void {
  const { file, titleRows } = table;
  const ragged = new Faults(file, () => visit(null));
  table.forEachRow((cells, line) => visit(rowOf(cells, line, columns)), ragged);
  warnings.push(...ragged.skipped());
  if (titleRows === 0) return;
  const message = 'The rows above the table were taken for a title and skipped.';
  warnings.push({ code: 'title-skipped', file, message });
}

/** A training file's column of times. If the test rows have times and it has none, that is worth a warning. */
export function splitTime(
  table: Table,
  declared: string | number | undefined,
  test: TextRow[],
  warnings: Problem[],
): number | undefined {
  if (test[0].time === undefined) return undefined;
  const time = columnAt(table, declared ?? TIME_NAME);
  if (time !== undefined) return time;
  const message =
    "This file lacks the test set's column of times, so its order in time is not checked. Add the column.";
  warnings.push({ code: 'no-time', file: table.file, message });
  return undefined;
}
