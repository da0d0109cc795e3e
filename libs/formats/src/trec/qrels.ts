import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import type { Table } from '../tables/table.js';
import { groupByQuery } from './group-by-query.js';
import {
  BAD_ID,
  type Layout,
  namedLayout,
  type QueryColumns,
  type QueryDocuments,
} from './queries.js';
import { openRecords, refuse } from './records.js';
import type { Records } from './spaced-table.js';

const GRADE_NAMES = ['relevance', 'rel', 'grade', 'label', 'judgement', 'judgment', 'score'];

const keepAll = (query: QueryDocuments): QueryDocuments => query;

/**
 * Each query's judged documents and their grades. No message quotes the file. Once the rows are known
 * to be well formed, `readOthers` may read their other columns.
 */
export async function readQrels(
  source: Source,
  limits: Limits,
  readOthers?: (records: Records, columns: QueryColumns) => void,
): Promise<Map<string, QueryDocuments>> {
  const records = await openRecords(source, limits);
  const layout = layoutOf(records);
  const queries = groupByQuery(records, layout, limits, keepAll);
  for (const id of records.mappedQueries?.map((key) => key.trim()) ?? []) {
    if (BAD_ID.test(id))
      refuse(records, 'bad-id', 'The id of a query is empty or has a control character.');
    if (!queries.has(id)) queries.set(id, { documents: [], values: [], lines: [] });
  }
  readOthers?.(records, layout);
  return queries;
}

/** The same, from a table whose columns are known. */
export const readQrelsColumns = (
  table: Table,
  columns: QueryColumns,
  limits: Limits,
): Map<string, QueryDocuments> =>
  groupByQuery(table, { ...columns, noun: 'grade' }, limits, keepAll);

function layoutOf(records: Records): Layout {
  if (records.header) {
    const message =
      'Name the columns `query_id`, `doc_id` and `relevance`, or map each query to its documents and their grades.';
    return namedLayout(records, GRADE_NAMES, 'grade') ?? refuse(records, 'missing-column', message);
  }
  const [width, fields] =
    records.width === 3 || records.mappedQueries
      ? [3, 'query, document and grade']
      : [4, 'query, 0, document and grade'];
  const fault = `A judgement has ${width} fields: ${fields}.`;
  return {
    query: 0,
    document: width - 2,
    value: width - 1,
    noun: 'grade',
    faultOf: (cells) => (cells.length === width ? undefined : fault),
  };
}
