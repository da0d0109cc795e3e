/** Reads judgements and runs: in the columns that the task names, or else in any usual format. */
import {
  type Keeper,
  type Problem,
  type QueryDocuments,
  readQrels,
  readQrelsColumns,
  readRun,
  readRunColumns,
  type RetrievalRun,
} from '@holdout/formats';
import type {
  GoldRequest,
  PredictionRequest,
  Report,
  Role,
  WrittenTask,
} from '../../model/index.js';
import { goldColumn, namesAmong } from '../../readers/columns.js';
import { load } from '../../readers/files.js';
import { refuse } from '../../readers/refuse.js';
import {
  locateColumns,
  openNamedTable,
  readSpacedTable,
} from '../../readers/tables/named-table.js';
import { chooseScoreColumn } from './score-column.js';

const GOLD_KEYS = ['id', 'document', 'label'] as const;

export function checkGoldColumns({ columns = {}, header }: WrittenTask, report: Report): void {
  const lacking = GOLD_KEYS.filter((key) => columns[key] === undefined);
  if (lacking.length > 0 && (lacking.length < GOLD_KEYS.length || header !== undefined)) {
    const message =
      'Name all three columns of the judgements: `id` for the query, `document`, and `label` for the grade.';
    report(['columns', lacking[0]], 'missing-key', message);
  }
  for (const key of ['cluster', 'split', 'text', 'time'] as const) {
    if (columns[key] === undefined) continue;
    const advice = key === 'split' ? ' A sealed phase splits its queries by a hash.' : '';
    report(
      ['columns', key],
      'unknown-key',
      `A retrieval task does not take this key. Remove it.${advice}`,
    );
  }
}

export async function readJudgements(
  { task, source, limits }: GoldRequest,
  readOthers: Parameters<typeof readQrels>[2],
): Promise<Map<string, QueryDocuments>> {
  const { columns, header } = task.gold;
  if (columns.document === undefined) return readQrels(source, limits, readOthers);
  const headerNames = namesAmong(...GOLD_KEYS.map((key) => columns[key]));
  const table = await readSpacedTable(await load(source), { limits, headerNames, header });
  const found = GOLD_KEYS.map((key) => goldColumn(table, key, columns[key], []) as number);
  if (new Set(found).size < found.length) {
    const message = 'Two keys of `columns` give the same column. Give each its own.';
    refuse(table, 'ambiguous-column', message);
  }
  const [query, document, value] = found;
  const queries = readQrelsColumns(table, { query, document, value }, limits);
  readOthers?.(table, { query, document, value });
  return queries;
}

export async function readRanking<Kept>(
  request: PredictionRequest,
  keep: Keeper<Kept>,
): Promise<RetrievalRun<Kept>> {
  const { task, source, limits } = request;
  if (!task.predictions) {
    const doubts: Problem[] = [];
    const run = await readRun(source, limits, keep, (records, usual) => {
      const { value, warnings } = chooseScoreColumn(records, usual, request.column);
      doubts.push(...warnings);
      return value;
    });
    return { ...run, warnings: [...doubts, ...run.warnings] };
  }
  const table = await openNamedTable(request, { read: readSpacedTable });
  const { id, document, label } = locateColumns(table, task) as Record<Role, number>;
  return readRunColumns(table, { query: id, document, value: label }, limits, keep);
}
