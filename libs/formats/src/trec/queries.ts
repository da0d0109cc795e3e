import { DOCUMENT_NAMES, namedColumn, QUERY_NAMES } from './records.js';
import type { Records } from './spaced-table.js';

/** One query's rows, in the file's order. */
export interface QueryDocuments {
  documents: string[];
  /** Each document's grade or score. */
  values: number[];
  lines: number[];
}

/** Which columns hold the query, the document and the value. */
export interface QueryColumns {
  query: number;
  document: number;
  value: number;
}

export interface Layout extends QueryColumns {
  /** What the value is called in messages. */
  noun: string;
  /** Why the row is malformed, if it is. */
  faultOf?(cells: readonly string[]): string | undefined;
}

export const BAD_ID = /^$|\p{Cc}/u;

/** The layout of a table whose header names query, document and one of `valueNames`. */
export function namedLayout(
  records: Records,
  valueNames: string[],
  noun: string,
): Layout | undefined {
  const [query, document, value] = [QUERY_NAMES, DOCUMENT_NAMES, valueNames].map((names) =>
    namedColumn(records, names),
  );
  if (query === undefined || document === undefined || value === undefined) return undefined;
  const faultOf = (cells: readonly string[]): string | undefined =>
    cells.length < records.width
      ? `This row must have ${records.width} fields, as the header has.`
      : undefined;
  return { query, document, value, noun, faultOf };
}
