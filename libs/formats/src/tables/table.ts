import type { Limits } from '../limits.js';
import type { Problem } from '../problems/problem.js';
import type { ProblemList } from '../problems/problem-list.js';
import { counted } from '../problems/wording.js';

/** `cells` is reused from row to row: copy what you keep. `line` is where the row starts. */
export type RowVisitor = (cells: readonly string[], line: number) => void;

/** The second cells of rows whose first cells are 0, 1, 2 and so on. */
export interface CountedRows {
  /** Each distinct cell once. */
  spellings: string[];
  /** Each row's place in `spellings`. */
  of: Uint16Array;
}

/** Rows of text cells, whatever format held them. */
export interface Table {
  file: string;
  /** The columns' names, or null if the file has no header. */
  header: string[] | null;
  width: number;
  /** The first row below the header; undefined if there is none. */
  firstRow: { cells: string[]; line: number } | undefined;
  /** Rows above the table that were taken for a title. */
  titleRows: number;
  /** In Parquet or JSON of one line, each `line` is the row's number from 1: see `placeIn`. */
  hasNoLines?: true;
  /** A JSON map of ids to values. The names in `header` are not the file's. */
  isMap?: true;
  /** By column, what its class numbers stand for, where the file itself says so. */
  classNames?: ReadonlyMap<string, readonly string[]>;
  /**
   * Visits each row that is not empty, and can be called again. A malformed row is not visited but
   * added to `problems`, with a message that quotes no cell. Returns the number of both kinds.
   */
  forEachRow(visit: RowVisitor, problems?: ProblemList): number;
  /** What `forEachRow` would visit, several times as fast, where all rows are plainly of that form. */
  countedRows?(): CountedRows | undefined;
}

export interface TableOptions {
  limits: Limits;
  /** A row with one of these names, compared by `columnKey`, is the header. */
  headerNames: readonly string[];
  /** Says whether there is a header, where names cannot show it. */
  header?: boolean;
  /** The path to the rows within each JSON object, as in `passage.questions`. A flat table is read too. */
  nested?: string;
  /** A header alone is a table too. */
  mayHaveNoRows?: boolean;
}

/** A problem of one of the table's rows, with the row's number in place of a line that it lacks. */
export function placeIn({ hasNoLines }: Table, problem: Problem): Problem {
  const { line, ...rest } = problem;
  if (!hasNoLines || line === undefined) return problem;
  return { ...rest, message: `Row ${counted(line)}: ${rest.message}` };
}

/** A column's name without case, spaces or punctuation. */
export function columnKey(name: string): string {
  if (/^[a-z\d]*$/.test(name)) return name;
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The positions of the columns that have one of these names, in the order of the names. */
export function findColumns(table: Table, names: readonly string[]): number[] {
  const keys = (table.header ?? []).map(columnKey);
  return [...new Set(names.map(columnKey))].flatMap((wanted) =>
    keys.flatMap((key, column) => (key === wanted ? [column] : [])),
  );
}
