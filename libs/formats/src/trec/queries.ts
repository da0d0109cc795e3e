import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { ProblemList } from '../problems/problem-list.js';
import { Decimals } from '../text/decimals.js';
import { hintOfRounding } from '../text/rounded-ids.js';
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

const FLOAT_ID = /^\d+\.0+$/;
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

/** Gathers the rows of each query, wherever they stand. No message quotes the file: it may be gold. */
export function groupByQuery(
  records: Records,
  layout: Layout,
  limits: Limits,
): Map<string, QueryDocuments> {
  const problems = new ProblemList(records.file, limits);
  const decimals = new Decimals();
  const queries = new Map<string, QueryDocuments>();
  records.forEachRow((cells, line) => {
    const fault = layout.faultOf?.(cells);
    if (fault) return problems.addForRow('malformed-line', line, fault);
    const id = cells[layout.query].trim();
    const document = cells[layout.document].trim().normalize('NFC');
    const value = decimals.read(cells[layout.value], line);
    let query = queries.get(id);
    if (BAD_ID.test(document) || (!query && BAD_ID.test(id))) {
      return problems.addForRow('bad-id', line, 'An id here is empty or has a control character.');
    }
    if (Number.isNaN(value)) {
      const message = `The ${layout.noun} here is not a finite number. Write a plain decimal number.`;
      return problems.addForRow('not-a-number', line, message);
    }
    if (!query) queries.set(id, (query = { documents: [], values: [], lines: [] }));
    query.documents.push(document);
    query.values.push(value);
    query.lines.push(line);
  }, problems);
  decimals.finish(problems);

  const groups = [...queries.values()];
  // A column of floats, as pandas makes of one with a gap, spells 7 as 7.0.
  if (groups.every(({ documents }) => documents.every((id) => FLOAT_ID.test(id)))) {
    for (const group of groups) group.documents = group.documents.map((id) => id.split('.')[0]);
  }
  for (const group of groups) reportRepeats(group, problems);
  if (problems.isEmpty && queries.size === 0) {
    const message = 'This file has no rows. Check that the program which wrote it finished.';
    problems.addForFile('empty-file', message);
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return queries;
}

function reportRepeats({ documents, lines }: QueryDocuments, problems: ProblemList): void {
  const seen = new Map<string, number>();
  documents.forEach((document, at) => {
    const earlier = seen.get(document);
    if (earlier === undefined) {
      seen.set(document, lines[at]);
    } else {
      const message = `Line ${earlier} has this document for this query too. Keep one of the two.${hintOfRounding(document)}`;
      problems.addForRow('repeated-document', lines[at], message);
    }
  });
}
