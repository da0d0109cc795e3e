import {
  type ColumnName,
  findColumns,
  parseNumber,
  type Problem,
  type Table,
} from '@holdout/formats';
import { type PredictionRequest, sharersOf, type TaskManifest } from '../../model/index.js';
import { type Choice, chooseColumn, type ValueNames } from '../choose-column.js';
import {
  chosenColumn,
  columnName,
  refuseDoubt,
  refuseNoColumn,
  warnOfDoubt,
} from '../column-doubts.js';
import { kindOfName, namesIds, namesModelOutput } from '../column-names.js';
import { columnAt, isNamed } from '../columns.js';
import { ID_NAMES, idLookup, unnamedColumns } from '../ids.js';
import { refuse } from '../refuse.js';
import { cellSampler, holdValues, oftenAgree } from './column-cells.js';
import { columnOfMostIds, idColumn } from './id-column.js';
import { describeFormat, locateColumns } from './named-table.js';

interface Found extends Choice {
  /** The column of ids. Without one, rows are joined by position. */
  id: number | undefined;
}

export interface PredictionColumns extends Found {
  /** `value` as the submitter is told it. Absent where the file has values but no columns. */
  column: ColumnName | undefined;
}

/** How a task type's column of predictions is recognised. */
export interface ValueColumn extends ValueNames {
  /** Whether a cell is plainly a prediction, and so no column's name. Absent if any text may be one. */
  isValue?: (cell: string) => boolean;
}

export function findPredictionColumns(
  table: Table,
  request: PredictionRequest,
  column: ValueColumn,
): PredictionColumns {
  const found = (request.task.predictions ? inNamedFormat : inAnyFormat)(table, request, column);
  const hasColumns = !table.isMap && (table.header !== null || table.width > 1);
  return { ...found, column: hasColumns ? columnName(table, found.value) : undefined };
}

/** Finds the ids of a table whose predictions fill several columns. */
export function besideColumns(
  table: Table,
  { task }: PredictionRequest,
  taken: number[],
): PredictionColumns {
  const spare = allColumns(table).filter((at) => !taken.includes(at));
  const id =
    (task.predictions && locateColumns(table, task).id) ??
    (table.header ? idColumn(table, task, spare) : spare.at(0));
  const mayLackIds = task.ids !== null || spare.length > unnamedColumns(table).length;
  const warnings = id === undefined && mayLackIds ? [joinedByPosition(table)] : [];
  return { id, value: taken[0], column: undefined, warnings };
}

const allColumns = ({ width }: Table): number[] => [...Array(width).keys()];

function inAnyFormat(table: Table, request: PredictionRequest, column: ValueColumn): Found {
  const found = (table.header ? byName : byPlace)(table, request, column);
  const mayLackIds = request.task.ids !== null || table.width > 1 + unnamedColumns(table).length;
  if (found.id === undefined && mayLackIds) found.warnings.push(joinedByPosition(table));
  return found;
}

function joinedByPosition({ file, header, width }: Table): Problem {
  const cause = header || width === 1 ? 'is named `index`' : 'holds ids';
  const message = `No column ${cause}, so the rows are taken to be in the order of the test set. Add the ids to be sure.`;
  return { code: 'joined-by-position', file, message };
}

/** The organiser's column is read, unless the submitter chooses another in a file of one task. */
function inNamedFormat(table: Table, request: PredictionRequest, column: ValueColumn): Found {
  const { task, manifest } = request;
  const { id, label } = locateColumns(table, task);
  if (label === undefined) return byName(table, request, column, id);
  const isShared = sharersOf(task, manifest.tasks).length > 1;
  const chosen = isShared ? undefined : chosenColumn(table, request.column);
  const value = chosen ?? label;
  const found = id === undefined ? byLabel(table, request, value) : { value, id, warnings: [] };
  if (isShared || chosen !== undefined || !table.header) return found;

  const cellsOf = cellSampler(table);
  const predicted = [...table.header.entries()]
    .filter(([, name]) => kindOfName(name, column.fallbackNames) === 'prediction')
    .map(([at]) => at);
  const rivals = predicted.includes(label)
    ? []
    : predicted.filter((at) => holdValues(cellsOf(at), column.isValue));
  if (rivals.length === 0) return found;
  return { ...found, warnings: [warnOfDoubt(table, label, rivals), ...found.warnings] };
}

/** The format names no ids. A file that has some all the same is joined by them, as it may be shuffled. */
function byLabel(table: Table, { task, manifest }: PredictionRequest, value: number): Found {
  const own = sharersOf(task, manifest.tasks).flatMap(({ predictions }) =>
    [predictions?.label, predictions?.tokens].filter((one) => one !== undefined),
  );
  const taken = [value, ...own.map((one) => columnAt(table, one))];
  const spare = allColumns(table).filter((at) => !taken.includes(at));
  if (!table.header && own.length === 1 && value === 0 && spare.length > 0) {
    const message = `This file has ${table.width} columns, or a comma within a value. Write one value a line, and quote one that holds a comma. ${describeFormat(task)}`;
    refuse(table, 'ambiguous-column', message);
  }
  const id = idColumn(table, task, spare) ?? columnOfMostIds(table, task, spare);
  const mayHoldIds = id === undefined && spare.some((at) => !unnamedColumns(table).includes(at));
  return { value, id, warnings: mayHoldIds ? [joinedByPosition(table)] : [] };
}

function byPlace(table: Table, request: PredictionRequest, { isValue }: ValueColumn): Found {
  const { task } = request;
  const all = allColumns(table);
  const chosen = chosenColumn(table, request.column);
  if (table.width === 1) return { value: 0, id: undefined, warnings: [] };
  if (chosen !== undefined) {
    const others = all.filter((at) => at !== chosen);
    const id = idColumn(table, task, others) ?? columnOfMostIds(table, task, others);
    return { value: chosen, id, warnings: [] };
  }
  const cells = table.firstRow?.cells.slice(0, table.width) ?? [];
  const numbers = cells.map((cell) => parseNumber(cell, true));
  const startsWithId = idLookup(task)(cells[0]) >= 0;
  const isName = (cell: string, at: number): boolean =>
    Number.isNaN(numbers[at]) && !isValue?.(cell);
  if (!startsWithId && cells.every(isName)) refuseNoColumn(table, all);
  refuseProbabilities(table, task, numbers);

  const cellsOf = cellSampler(table);
  const hasIds = (): boolean => !isValue?.(cells[0]) || mayBeIds(cellsOf(0));
  if (table.width > 2) refuseNoColumn(table, hasIds() && startsWithId ? all.slice(1) : all);
  if (!hasIds() && holdValues(cellsOf(0), isValue)) refuseDoubt(table, all);
  return { value: 1, id: 0, warnings: [] };
}

/** Labels repeat, and scores have fractions. */
const mayBeIds = (cells: string[]): boolean =>
  3 * new Set(cells).size > 2 * cells.length &&
  cells.every((cell) => Number.isInteger(parseNumber(cell, true)));

function refuseProbabilities(table: Table, { labels }: TaskManifest, numbers: number[]): void {
  const scores = numbers.slice(Number.isInteger(numbers[0]) ? 1 : 0);
  const areFractions =
    scores.length > 1 && scores.every(Number.isFinite) && !scores.every(Number.isInteger);
  const isOneHot =
    table.width > 2 && table.width === labels?.length && /^0*10*$/.test(numbers.join(''));
  if (!labels || !(areFractions || isOneHot)) return;
  const message =
    'These columns look like probabilities or logits. Write one label a row: that of the highest.';
  refuse(table, 'probabilities', message);
}

function byName(
  table: Table,
  { task, column: chosen }: PredictionRequest,
  column: ValueColumn,
  namedId?: number,
): Found {
  const header = table.header ?? [];
  const { isValue } = column;
  const cellsOf = cellSampler(table);
  const placeOf = idLookup(task);
  const namedAsIds = allColumns(table).filter(
    (at) => namesIds(header[at]) && kindOfName(header[at]) === 'other',
  );
  const ofIds = [namedId, ...findColumns(table, ID_NAMES), ...unnamedColumns(table)];
  const candidates = allColumns(table).filter((at) => !ofIds.includes(at));
  // Where no name shows the ids, their cells must, or they would pass for numeric predictions.
  const holdsIds = (at: number): boolean =>
    namedAsIds.length === 0 &&
    table.width > 1 &&
    new Set(cellsOf(at)).size === cellsOf(at).length &&
    cellsOf(at).every((cell) => placeOf(cell) >= 0);
  // Short answers, such as numbers or yes and no, do not vary as texts do.
  const isLikeAnswers = (at: number): boolean =>
    !isValue &&
    findColumns(table, column.fallbackNames).some((one) => oftenAgree(cellsOf(at), cellsOf(one)));
  const { value, warnings } = chooseColumn({
    ...column,
    table,
    candidates: candidates.filter((at) => at !== namedAsIds[0]),
    fits: (at) => (holdValues(cellsOf(at), isValue) || isLikeAnswers(at)) && !holdsIds(at),
    isFreeText: !isValue,
    // pandas names a nameless column "0".
    usual: /^,?0$/.test(header.join()) ? header.length - 1 : undefined,
    chosen,
  });
  const others = allColumns(table).filter((at) => at !== value);
  if (chosen && value === (namedId ?? findColumns(table, ID_NAMES).at(0)) && others.length > 0) {
    refuseNoColumn(table, candidates);
  }
  // In the gold's own header the ids have a name of their own too, and a wrong one must be reported.
  const isOwnHeader = table.width === 2 && !isKnown(header[value], column);
  const id =
    namedId ??
    idColumn(table, task, others) ??
    (isOwnHeader ? columnOfMostIds({ ...table, header: null }, task, others) : undefined);
  return { value, id, warnings };
}

const isKnown = (name: string, { fallbackNames }: ValueColumn): boolean =>
  isNamed(name, fallbackNames) || namesModelOutput(name, fallbackNames);
