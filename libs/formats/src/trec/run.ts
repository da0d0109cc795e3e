import type { Limits } from '../limits.js';
import { InputError, type Problem } from '../problems/problem.js';
import type { Source } from '../source.js';
import { columnKey, type Table } from '../tables/table.js';
import { parseNumber } from '../text/numbers.js';
import { groupByQuery, type Keeper } from './group-by-query.js';
import { type Layout, namedLayout, type QueryColumns } from './queries.js';
import { namedColumn, openRecords, refuse } from './records.js';
import { allRun, areRanks, type Shape, shapeOf } from './shapes.js';
import type { Records } from './spaced-table.js';

export interface RetrievalRun<Kept = unknown> {
  queries: Map<string, Kept>;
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

/**
 * A TREC run, MS MARCO's three columns, ColBERT's four, a table with a header, or a JSON map. In what
 * `keep` is given, higher values are better, also where the file has ranks.
 */
export async function readRun<Kept>(
  source: Source,
  limits: Limits,
  keep: Keeper<Kept>,
  chooseValue?: ValueChooser,
): Promise<RetrievalRun<Kept>> {
  const records = await openRecords(source, limits);
  return runOf(records, chosenLayout(records, chooseValue) ?? layoutOf(records), limits, keep);
}

/** A run from a table whose columns are known. Its values are scores, and never ranks. */
export const readRunColumns = <Kept>(
  table: Table,
  columns: QueryColumns,
  limits: Limits,
  keep: Keeper<Kept>,
): RetrievalRun<Kept> => runOf(table, { ...columns, noun: 'score' }, limits, keep);

function runOf<Kept>(
  records: Records,
  layout: Layout,
  limits: Limits,
  keep: Keeper<Kept>,
): RetrievalRun<Kept> {
  // An unnamed third column of whole numbers holds ranks, unless another query proves to have fractions.
  const seemsRanks = ({ isWhole }: Shape): boolean =>
    layout.noun === 'rank' || (layout === MS_MARCO && isWhole);
  const groups = groupByQuery(records, layout, limits, (query, id) => {
    const shape = shapeOf(query.values);
    const values = seemsRanks(shape) ? query.values.map((rank) => -rank) : query.values;
    return { shape, kept: keep({ ...query, values }, id) };
  });
  const shapes = Array.from(groups.values(), ({ shape }) => shape);
  const hasRanks = shapes.every(seemsRanks);
  if (!hasRanks && shapes.some(seemsRanks)) {
    return runOf(records, { ...layout, noun: 'score' }, limits, keep);
  }
  // Taking scores for ranks would reverse each list.
  if (hasRanks && layout === MS_MARCO && !areRanks(shapes)) {
    const message =
      'The third column could hold ranks or scores: its numbers are whole, but do not count up from 1 for each query. ' +
      adviseOnNames(records);
    refuse(records, 'ambiguous-column', message);
  }
  return {
    queries: new Map(Array.from(groups, ([id, { kept }]) => [id, kept])),
    records,
    value: layout.value,
    warnings: hasRanks ? [] : warnOfOrder(records, shapes),
  };
}

function warnOfOrder({ file }: Records, shapes: Shape[]): Problem[] {
  if (allRun(shapes, 1)) {
    const message =
      'The scores rise down every list, and the highest is ranked first whatever the rank column says. ' +
      'If they are distances or ranks, negate them.';
    return [{ code: 'rising-scores', file, message }];
  }
  if (allRun(shapes, 0)) {
    const message =
      "Each query's scores are all equal, so its documents are ranked by id, greatest first. " +
      'The rank column is ignored: give better documents higher scores.';
    return [{ code: 'tied-scores', file, message }];
  }
  return [];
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
    [...queries.values()].map((one) => shapeOf(one[at])),
  );
  const hasFractions = third.some(({ isWhole }) => !isWhole);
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
