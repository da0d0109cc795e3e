import {
  counted,
  DEFAULT_LIMITS,
  findColumns,
  InputError,
  type Problem,
  ProblemList,
  type Table,
} from '@holdout/formats';
import {
  fileByFile,
  type GoldRequest,
  type TaskText,
  type TextReader,
  type TextRow,
} from '../../model/index.js';
import { columnAt, onlyColumn } from '../columns.js';
import { cleanId } from '../ids.js';
import { throwProblems } from '../refuse.js';

export interface RowColumns {
  /** For each field, the columns that make it, joined by a space. */
  text: number[][];
  id?: number;
  time?: number;
  label?: (cells: readonly string[], line: number) => string | undefined;
}

export const TIME_NAME = 'time';

export function lacksColumn(file: string, key: string): InputError {
  const message = `This file lacks a column that \`columns.${key}\` gives, or has two of its name. Correct the key, or the file's header.`;
  return new InputError({ code: 'missing-column', file, message });
}

function rowOf(cells: readonly string[], line: number, columns: RowColumns): TextRow {
  const { text, id, time } = columns;
  // V8 gives an empty object room for four properties. One that starts with fewer needs a second part.
  const row = {} as TextRow;
  row.fields = text.map((parts) =>
    parts.length === 1 ? cells[parts[0]] : parts.map((at) => cells[at]).join(' '),
  );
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
  throwProblems(problems, table);
  return rows;
}

/** Counts a training file's rows that have the same problem, to give one warning for them all. */
export class FaultyRows extends ProblemList {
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

  /** `word` gets a count such as `3 rows`. The warning points to the first of them. */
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
  const ragged = new FaultyRows(file, () => visit(null));
  table.forEachRow((cells, line) => visit(rowOf(cells, line, columns)), ragged);
  warnings.push(...ragged.skipped());
  if (titleRows === 0) return;
  const message = 'The rows above the table were taken for a title and skipped.';
  warnings.push({ code: 'title-skipped', file, message });
}

/** Finds a training file's column of times, and warns if only the test rows have one. */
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

/** The one column that has one of these names. `fix` says what to do if there is not just one. */
export function namedText(table: Table, names: string[], noun: string, fix: string): number {
  const ifNone = `No column has a name such as \`${names[0]}\`. ${fix}`;
  return onlyColumn(table, findColumns(table, names), noun, fix, ifNone);
}

type ReadRows = (request: GoldRequest) => Promise<{ rows: TextRow[]; warnings: Problem[] }>;

/** A text reader for types whose training files have the gold file's format and need no reordering. */
export function readsLikeGold(
  traits: Omit<TaskText, 'test' | 'readSplit'>,
  readRows: ReadRows,
): TextReader {
  return {
    keys: [],
    read: async (request) => ({
      ...traits,
      test: (await readRows(request)).rows,
      readSplit: fileByFile(async (source, visit, warnings) => {
        const read = await readRows({ ...request, source });
        for (const row of read.rows) visit(row);
        warnings.push(...read.warnings);
      }),
    }),
  };
}
