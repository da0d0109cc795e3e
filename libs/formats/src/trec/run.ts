import type { Limits } from '../limits.js';
import { InputError, type Problem } from '../problems/problem.js';
import type { Source } from '../source.js';
import { columnKey, type Table } from '../tables/table.js';
import { parseNumber } from '../text/numbers.js';
import {
  groupByQuery,
  type Layout,
  namedLayout,
  type QueryColumns,
  type QueryDocuments,
} from './queries.js';
import { namedColumn, openRecords, refuse } from './records.js';
import type { Records } from './spaced-table.js';

export interface RetrievalRun {
  /** Higher values are better, also where the file has ranks. */
  queries: Map<string, QueryDocuments>;
  /** The file's columns, and which of them ranked the documents. */
  records: Records;
  value: number;
  warnings: Problem[];
}

/** May put another column of a table with a header in the place of the `usual` scores or ranks. */
export type ValueChooser = (records: Records, usual: number | undefined) => number | undefined;

const SCORE_NAMES = ['score', 'similarity', 'sim', 'prediction'];

const TREC: Layout = {
  query: 0,
  document: 2,
  value: 4,
  noun: 'score',
  // Words after the sixth field are ignored, but a space within an id would put the rank for the score.
  faultOf: (cells) =>
    cells.length < 6 || (cells.length > 6 && Number.isNaN(parseNumber(cells[3])))
      ? 'A line of a run has six fields: query, Q0, document, rank, score and run name. An id has no space.'
      : undefined,
};

const MS_MARCO: Layout = {
  query: 0,
  document: 1,
  value: 2,
  noun: 'rank or score',
  faultOf: (cells) =>
    cells.length === 3
      ? undefined
      : 'Most lines have three fields, so this must too: query, document and rank.',
};

/** A TREC run, MS MARCO's three columns, ColBERT's four, a table with a header, or a JSON map. */
export async function readRun(
  source: Source,
  limits: Limits,
  chooseValue?: ValueChooser,
): Promise<RetrievalRun> {
  const records = await openRecords(source, limits);
  return runOf(records, chosenLayout(records, chooseValue) ?? layoutOf(records), limits);
}

/** A run from a table whose columns are known. Its values are scores, and never ranks. */
export const readRunColumns = (table: Table, columns: QueryColumns, limits: Limits): RetrievalRun =>
  runOf(table, { ...columns, noun: 'score' }, limits);

function runOf(records: Records, layout: Layout, limits: Limits): RetrievalRun {
  const queries = groupByQuery(records, layout, limits);
  const lists = [...queries.values()].map(({ values }) => values);
  const warnings: Problem[] = [];
  const warn = (code: string, message: string): void => {
    warnings.push({ code, file: records.file, message });
  };

  if (layout.noun === 'rank' || (layout === MS_MARCO && holdsRanks(records, lists))) {
    for (const query of queries.values()) query.values = query.values.map((rank) => -rank);
  } else if (allRun(lists, 1)) {
    const message =
      'The scores rise down every list, and the highest is ranked first whatever the rank column says. ' +
      'If they are distances or ranks, negate them.';
    warn('rising-scores', message);
  } else if (allRun(lists, 0)) {
    const message =
      "Each query's scores are all equal, so its documents are ranked by id, greatest first. " +
      'The rank column is ignored: give better documents higher scores.';
    warn('tied-scores', message);
  }
  return { queries, records, value: layout.value, warnings };
}

function chosenLayout(records: Records, chooseValue?: ValueChooser): Layout | undefined {
  if (!records.header) return undefined;
  const value = chooseValue?.(records, namedColumn(records, [...SCORE_NAMES, 'rank']));
  if (value === undefined) return undefined;
  const name = columnKey(records.header[value]);
  return namedLayout(records, [name], /rank$/.test(name) ? 'rank' : 'score');
}

function layoutOf(records: Records): Layout {
  if (!records.header && records.width === 4) return fourColumns(records);
  if (!records.header) return records.width === 3 ? MS_MARCO : TREC;
  return (
    namedLayout(records, SCORE_NAMES, 'score') ??
    namedLayout(records, ['rank'], 'rank') ??
    refuse(
      records,
      'missing-column',
      'Name the columns `query_id`, `doc_id`, and `score` or `rank`.',
    )
  );
}

/**
 * ColBERT's query, document, rank and score. Judgements and other runs have four fields too, so one
 * column alone must count the ranks.
 */
function fourColumns(records: Records): Layout {
  const queries = new Map<string, number[][]>();
  let [hasDocuments, malformed] = [false, 0];
  let firstLine: number | undefined;
  const haveNumbers: boolean[] = [];
  records.forEachRow((cells, line) => {
    firstLine ??= line;
    if (haveNumbers.length < 2)
      haveNumbers.push(!Number.isNaN(parseNumber(cells.at(2) ?? '', true)));
    if (cells.length !== 4) return void malformed++;
    hasDocuments ||= !/^\s*Q?0\s*$/i.test(cells[1]);
    const columns = queries.get(cells[0]) ?? [[], [], []];
    queries.set(cells[0], columns);
    columns.forEach((values, at) => values.push(parseNumber(cells[at + 1], true)));
  });
  if (!haveNumbers[0] && haveNumbers[1]) {
    const message =
      'This line is not query, document, rank and score. If it is a title, remove it or start it with `#`.';
    throw new InputError({ code: 'malformed-line', file: records.file, line: firstLine, message });
  }
  if (queries.size > 0 && !hasDocuments) {
    const message =
      'These lines look like judgements (qrels): query, 0, document and grade. Send a run, whose ' +
      'lines have six fields: query, Q0, document, rank, score and run name.';
    throw new InputError({ code: 'malformed-line', file: records.file, line: firstLine, message });
  }
  const [second, third, fourth] = [0, 1, 2].map((at) =>
    [...queries.values()].map((one) => one[at]),
  );
  const hasFractions = third.some((values) => values.some((value) => Math.abs(value % 1) > 0));
  const isRankLast = hasFractions && areRanks(fourth);
  const isClear = !areRanks(second) && (isRankLast || (areRanks(third) && !areRanks(fourth)));
  // A malformed line leaves a gap in the ranks. It is reported with its number when the rows are read.
  if (queries.size > 0 && malformed === 0 && !isClear) {
    const message =
      'Four columns are read as query, document, rank and score if the ranks, and they alone, count up ' +
      `from 1 for each query. Here they do not. ${adviseOnNames(records)}`;
    refuse(records, 'ambiguous-column', message);
  }
  const fault = 'Most lines have four fields, so this must too: query, document, rank and score.';
  return {
    query: 0,
    document: 1,
    value: isRankLast ? 2 : 3,
    noun: 'score',
    faultOf: (cells) => (cells.length === 4 ? undefined : fault),
  };
}

const adviseOnNames = ({ mappedQueries }: Records): string =>
  mappedQueries
    ? 'Write each document as an object with `doc_id`, and `rank` or `score`.'
    : 'Add the header `query_id`, `doc_id`, and `rank` or `score`.';

/** Whether each list has the numbers from 0 or from 1. Those that count down everywhere are scores. */
function areRanks(lists: number[][]): boolean {
  const isCounting = (values: number[]): boolean =>
    values
      .toSorted((a, b) => a - b)
      .every((rank, at, [first]) => rank === first + at && (first === 0 || first === 1));
  return lists.every(isCounting) && !allRun(lists, -1);
}

/** Whether an unnamed third column holds ranks. Taking scores for them would reverse each list. */
function holdsRanks(records: Records, lists: number[][]): boolean {
  if (!lists.every((values) => values.every(Number.isInteger))) return false;
  if (areRanks(lists)) return true;
  const message =
    'The third column could hold ranks or scores: its numbers are whole, but do not count up from 1 for each query. ' +
    adviseOnNames(records);
  return refuse(records, 'ambiguous-column', message);
}

/** Whether every list goes one way from first to last: up (1), down (-1) or nowhere (0). */
function allRun(lists: number[][], direction: number): boolean {
  const longer = lists.filter((values) => values.length > 1);
  const step = (value: number, at: number, values: number[]): boolean =>
    at === 0 || Math.sign(value - values[at - 1]) === direction;
  return longer.length > 0 && longer.every((values) => values.every(step));
}
