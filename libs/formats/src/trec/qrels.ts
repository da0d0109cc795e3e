import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import { groupByQuery, type Layout, namedLayout, type QueryDocuments } from './queries.js';
import { openRecords, type Records, refuse } from './records.js';

const GRADE_NAMES = ['relevance', 'rel', 'grade', 'label', 'judgement', 'judgment', 'score'];

/** Each query's judged documents and their grades. No message quotes the file. */
export async function readQrels(
  source: Source,
  limits: Limits,
): Promise<Map<string, QueryDocuments>> {
  const records = await openRecords(source, limits);
  return groupByQuery(records, layoutOf(records), limits);
}

function layoutOf(records: Records): Layout {
  if (records.header) {
    const message =
      'Name the columns `query_id`, `doc_id` and `relevance`, or map each query to its documents and their grades.';
    return namedLayout(records, GRADE_NAMES, 'grade') ?? refuse(records, 'missing-column', message);
  }
  const [width, fields] =
    records.width === 3 ? [3, 'query, document and grade'] : [4, 'query, 0, document and grade'];
  const fault = `A judgement has ${width} fields: ${fields}.`;
  return {
    query: 0,
    document: width - 2,
    value: width - 1,
    noun: 'grade',
    faultOf: (cells) => (cells.length === width ? undefined : fault),
  };
}
