import { type ColumnName, type Problem, quoteSome, type Table } from '@holdout/formats';
import type { LabelSet } from '@holdout/metrics';
import type { CheckedRun, PredictionRequest, TaskManifest } from '../../model/index.js';
import { PREDICTION_NAMES } from '../../readers/choose-column.js';
import { chosenColumn, columnName, refuseDoubt, warnOfDoubt } from '../../readers/column-doubts.js';
import { kindOfName, namesModelOutput } from '../../readers/column-names.js';
import { isNamed } from '../../readers/columns.js';
import { load } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { cellSampler, holdValues } from '../../readers/tables/column-cells.js';
import type { Joined } from '../../readers/tables/join.js';
import {
  columnOfEachLabel,
  type LabelColumns,
  labelColumnSets,
  labelsFound,
} from '../../readers/tables/label-columns.js';
import {
  openPredictionTable,
  type PredictionFormat,
  readPredictionRows,
} from '../../readers/tables/read-predictions.js';
import {
  isNumberOrFlag,
  joinColumns,
  listedSets,
  otherFlagColumns,
  withLabelHeader,
} from './layouts.js';
import { isFraction, SetReader } from './set-reader.js';

const LIST_NAMES = ['labels', 'label', 'classes', 'tags', 'categories'];

interface Layout {
  table: Table;
  /** The table's last column was made of several, of which the submitter is told this one. */
  joined?: { column?: ColumnName };
  warnings: Problem[];
}

export function setFormat(task: TaskManifest): PredictionFormat<LabelSet> {
  // Trying a cell must not make the file's own reader warn.
  const trial = new SetReader(task, 'predictions');
  return {
    fallbackNames: LIST_NAMES,
    isValue: (cell) => trial.isSet(cell),
    reader: new SetReader(task, 'predictions'),
    values: new Array<LabelSet>(task.size),
  };
}

export async function readSetRun(
  request: PredictionRequest,
): Promise<CheckedRun<Joined<LabelSet[]>>> {
  const format = setFormat(request.task);
  const { table, joined, warnings: doubts } = await findLayout(request, format);
  const last = { name: table.width, isOptional: false };
  const { column, warnings, ...predictions } = await readPredictionRows(
    joined ? { ...request, column: last } : request,
    format,
    table,
  );
  return {
    predictions,
    fingerprint: fingerprintOf([JSON.stringify(predictions.values)]),
    column: joined ? joined.column : column,
    warnings: [...doubts, ...warnings],
  };
}

async function findLayout(
  request: PredictionRequest,
  { isValue }: PredictionFormat<LabelSet>,
): Promise<Layout> {
  const { task, limits } = request;
  const file = await load(request.source);
  const open = (): Promise<Table> =>
    openPredictionTable({ ...request, source: file }, LIST_NAMES, isValue);
  if (task.predictions?.label !== undefined) return { table: await open(), warnings: [] };
  if (task.predictions) return byHeader(await open(), request);

  const table =
    (await withLabelHeader(file, task, limits)) ??
    listedSets(file, task, [...PREDICTION_NAMES, ...LIST_NAMES]) ??
    (await open());
  return table.header ? byHeader(table, request) : asMatrix(table, request);
}

/** A table of numbers with no header has a column for each label, perhaps after one of ids. */
function asMatrix(table: Table, { task: { labels = [] }, column }: PredictionRequest): Layout {
  const cellsOf = cellSampler(table);
  const columns = [...Array(table.width).keys()].filter((at) => cellsOf(at).every(isNumberOrFlag));
  const others = table.width - labels.length;
  const isMatrix =
    !column && columns.length === labels.length && columns[0] === others && others < 2;
  return isMatrix
    ? { table: joinColumns(table, columns), joined: {}, warnings: [] }
    : { table, warnings: [] };
}

/** Chooses among the sets of columns that are named after labels, and a column of lists. */
function byHeader(table: Table, { task, column: choice }: PredictionRequest): Layout {
  const { labels = [] } = task;
  const header = table.header ?? [];
  const cellsOf = cellSampler(table);
  const all = labelColumnSets(table, task);
  // A label may be spelt as another column's name is: `id` is the code of Indonesian.
  const sets = all.filter(
    (set) => labelsFound(set) > 1 || cellsOf(firstOf(set)).every(isNumberOrFlag),
  );
  const ofSets = sets.flatMap(({ ofLabel }) => ofLabel.flat());
  const read = (set: LabelColumns, warnings: Problem[], column?: ColumnName): Layout => {
    const advice = 'Add each, with 0 in every row if the system never predicts it.';
    const columns = columnOfEachLabel(table, task, set, advice);
    const joined = joinColumns(table, columns, labels);
    return { table: joined, joined: { column }, warnings: [...warnings, ...unused(table, ofSets)] };
  };
  if (sets.length === 0) return { table, warnings: [] };

  const chosen = chosenColumn(table, choice);
  if (chosen !== undefined) {
    const set = sets.find(({ ofLabel }) => ofLabel.flat().includes(chosen));
    return set ? read(set, [], columnName(table, chosen)) : { table, warnings: [] };
  }

  const isOfScores = ({ ofLabel }: LabelColumns): boolean =>
    ofLabel.flat().some((at) => cellsOf(at).some(isFraction));
  const trial = new SetReader(task, 'predictions');
  const mayHoldLists = (at: number): boolean =>
    (namesModelOutput(header[at], LIST_NAMES) || isNamed(header[at], LIST_NAMES)) &&
    cellsOf(at).some((cell) => trial.isSet(cell));
  // A column that is named as the predictions counts whatever it holds, or the gold beside it would be read.
  const lists = [...header.keys()].filter(
    (at) => !ofSets.includes(at) && (kindOfName(header[at]) === 'prediction' || mayHoldLists(at)),
  );
  const candidates = [
    ...sets.map((set) => ({ set, at: firstOf(set), rank: rankOf(set.affix, isOfScores(set)) })),
    ...lists.map((at) => ({ set: undefined, at, rank: rankOf(header[at], false) })),
  ].sort((a, b) => a.rank - b.rank);
  const [best, ...rest] = candidates;
  const tied = candidates.filter(({ rank }) => rank === best.rank).map(({ at }) => at);
  if (tied.length > 1 && best.rank !== RANKS.scores) refuseDoubt(table, tied);

  // Beside a model's scores, columns of no telling name may as well be the gold.
  const rivals = rest.filter(({ rank }) => best.rank !== RANKS.predicted || rank === RANKS.plain);
  const listsNames = (cell: string): boolean => /\p{L}/u.test(cell) && trial.isSet(cell);
  const strangeLists = [...header.keys()].filter(
    (at) =>
      best.rank === RANKS.plain &&
      ![...ofSets, ...lists].includes(at) &&
      kindOfName(header[at]) === 'unknown' &&
      holdValues(
        cellsOf(at).filter((cell) => cell !== '[]'),
        listsNames,
      ),
  );
  const others = [...rivals.map(({ at }) => at), ...strangeLists];
  const isSure = others.length === 0 && best.rank !== RANKS.gold;
  const warnings = isSure ? [] : [warnOfDoubt(table, best.at, others, best.rank === RANKS.gold)];
  if (!best.set) return { table, warnings };
  return read(best.set, warnings, isSure ? undefined : columnName(table, best.at));
}

const firstOf = ({ ofLabel }: LabelColumns): number => ofLabel.flat()[0];

/** Columns of a lower rank are read first. Those of scores are read only to say what is wrong with them. */
const RANKS = { predicted: 0, plain: 1, scores: 2, gold: 3 };

function rankOf(name: string, hasFractions: boolean): number {
  if (hasFractions) return RANKS.scores;
  if (kindOfName(name) === 'gold') return RANKS.gold;
  return namesModelOutput(name, LIST_NAMES) ? RANKS.predicted : RANKS.plain;
}

function unused(table: Table, used: number[]): Problem[] {
  const names = otherFlagColumns(table, used).map((at) => table.header?.[at] ?? '');
  const message = `The 0s and 1s in ${quoteSome(names)} were not scored, since the task has no such label. Check that this file is for this task.`;
  return names.length > 0 ? [{ code: 'unused-columns', file: table.file, message }] : [];
}
