import {
  findColumns,
  parseNumber,
  type Problem,
  quote,
  quoteSome,
  type Table,
} from '@holdout/formats';
import { type PredictionRequest, sharersOf, type TaskManifest } from '../../model/index.js';
import { columnAt, withColumnName } from '../columns.js';
import { idLookup, unnamedColumns } from '../ids.js';
import { refuse } from '../refuse.js';
import { columnOfMostIds, idColumn } from './id-column.js';
import { describeFormat, locateColumns } from './named-table.js';

export interface PredictionColumns {
  value: number;
  /** The column of ids. Without one, rows are joined by position. */
  id: number | undefined;
  warnings: Problem[];
}

/** How a task type's column of predictions is recognised. */
export interface ValueColumn {
  /** The type's own names for the column, which count as `prediction` does. */
  names?: string[];
  /** Names that may also mean the gold, and so count only if no column is named as a prediction. */
  fallbackNames: string[];
  /** Whether a cell is plainly a prediction, and so no column's name. By default none is. */
  isValue?: (cell: string) => boolean;
}

export const PREDICTION_NAMES = [
  'prediction',
  'predictions',
  'pred',
  'preds',
  'predicted',
  'predicted_label',
  'pred_label',
  'y_pred',
];

const RENAME = 'Name the columns `index` and `prediction`.';

export function findPredictionColumns(
  original: Table,
  request: PredictionRequest,
  column: ValueColumn,
): PredictionColumns {
  const { task } = request;
  const table = withColumnName(original, 'prediction', column.names ?? []);
  if (task.predictions) {
    const { id, label } = locateColumns(original, task);
    if (label === undefined) return byName(table, task, column, id);
    return id === undefined
      ? byLabel(original, request, label)
      : { value: label, id, warnings: [] };
  }
  const { value, id, warnings } = (table.header ? byName : byPlace)(table, task, column);
  if (id === undefined && (task.ids || table.width > 1 + unnamedColumns(table).length)) {
    warnings.push(joinedByPosition(table));
  }
  return { value, id, warnings };
}

function joinedByPosition({ file, header, width }: Table): Problem {
  const cause = header || width === 1 ? 'is named `index`' : 'holds ids';
  const message = `No column ${cause}, so the rows are taken to be in the order of the test set. Add the ids to be sure.`;
  return { code: 'joined-by-position', file, message };
}

/** The format names no ids. A file that has some all the same is joined by them, as it may be shuffled. */
function byLabel(
  table: Table,
  { task, manifest }: PredictionRequest,
  value: number,
): PredictionColumns {
  const own = sharersOf(task, manifest.tasks).flatMap(({ predictions }) =>
    [predictions?.label, predictions?.tokens].filter((one) => one !== undefined),
  );
  const taken = own.map((one) => columnAt(table, one));
  const spare = [...Array(table.width).keys()].filter((at) => !taken.includes(at));
  if (!table.header && own.length === 1 && value === 0 && spare.length > 0) {
    const message = `This file has ${table.width} columns, or a comma within a value. Write one value a line, and quote one that holds a comma. ${describeFormat(task)}`;
    refuse(table, 'ambiguous-column', message);
  }
  const id = idColumn(table, task, spare) ?? columnOfMostIds(table, task, spare);
  const mayHoldIds = id === undefined && spare.some((at) => !unnamedColumns(table).includes(at));
  return { value, id, warnings: mayHoldIds ? [joinedByPosition(table)] : [] };
}

function byPlace(table: Table, task: TaskManifest, column: ValueColumn): PredictionColumns {
  if (table.width === 1) return { value: 0, id: undefined, warnings: [] };
  const cells = table.firstRow?.cells.slice(0, table.width) ?? [];
  const numbers = cells.map((cell) => parseNumber(cell, true));
  const startsWithId = idLookup(task)(cells[0]) >= 0;
  const isName = (cell: string, at: number): boolean =>
    Number.isNaN(numbers[at]) && !column.isValue?.(cell);
  if (!startsWithId && cells.every(isName)) {
    const message = `No column holds predictions: found ${quoteSome(cells)}. ${RENAME}`;
    refuse(table, 'missing-column', message);
  }
  const scores = numbers.slice(Number.isInteger(numbers[0]) ? 1 : 0);
  const areFractions =
    scores.length > 1 && scores.every(Number.isFinite) && !scores.every(Number.isInteger);
  const isOneHot =
    table.width > 2 && table.width === task.labels?.length && /^0*10*$/.test(numbers.join(''));
  if (task.labels && (areFractions || isOneHot)) {
    const message =
      'These columns look like probabilities or logits. Write one label a row: that of the highest.';
    refuse(table, 'probabilities', message);
  }
  if (table.width > 2) {
    const message = `This file has ${table.width} columns and no header that says which is which. ${RENAME}`;
    refuse(table, 'missing-column', message);
  }
  return { value: 1, id: 0, warnings: [] };
}

function byName(
  table: Table,
  task: TaskManifest,
  column: ValueColumn,
  namedId?: number,
): PredictionColumns {
  const header = table.header ?? [];
  const named = findColumns(table, PREDICTION_NAMES);
  // pandas names a nameless column "0".
  const isNameless = /^,?0$/.test(header.join());
  const fallbacks = isNameless ? [header.length - 1] : findColumns(table, column.fallbackNames);
  const found = [findColumns(table, ['prediction']), named, fallbacks]
    .map((some) => some.filter((at) => at !== namedId))
    .find((some) => some.length > 0);
  if (!found) {
    const fix = namedId === undefined ? RENAME : 'Name their column `prediction`.';
    const message = `No column holds predictions: found ${quoteSome(header, 8)}. ${fix}`;
    refuse(table, 'missing-column', message);
  }
  if (found.length > 1) {
    const names = quoteSome(found.map((at) => header[at]));
    const message = `Each of ${names} could hold the predictions. Name one \`prediction\`.`;
    refuse(table, 'ambiguous-column', message);
  }
  const [value] = found;
  const others = [...header.keys()].filter((at) => at !== value);
  const id = namedId ?? idColumn(table, task, others);

  const bookkeeping = [value, id, ...unnamedColumns(table)];
  const first = table.firstRow?.cells ?? [];
  const rival = header.find(
    (_, at) => !bookkeeping.includes(at) && column.isValue?.(first[at] ?? ''),
  );
  if (named.length > 0 || rival === undefined) return { value, id, warnings: [] };
  const message = `The predictions were read from ${quote(header[value])}. If they are in ${quote(rival)}, name that column \`prediction\`.`;
  return { value, id, warnings: [{ code: 'column-assumed', file: table.file, message }] };
}
