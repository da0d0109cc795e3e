import {
  findColumns,
  InputError,
  parseNumber,
  type Problem,
  quote,
  quoteSome,
  type Table,
} from '@holdout/formats';
import type { TaskManifest } from '../../test-set/manifest.js';
import { countsRows, ID_NAMES, idLookup, unnamedColumns } from './ids.js';

export interface PredictionColumns {
  value: number;
  /** Without one, rows are joined by position. */
  id: number | undefined;
  warnings: Problem[];
}

export interface ValueColumn {
  /** Names that hold the prediction only if no column is named as one, since they may hold gold. */
  fallbackNames: string[];
  isValue(cell: string): boolean;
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
  table: Table,
  task: TaskManifest,
  column: ValueColumn,
): PredictionColumns {
  const warnings: Problem[] = [];
  const warn = (code: string, message: string): void => {
    warnings.push({ code, file: table.file, message });
  };
  const { value, id } = table.header
    ? byName(table, table.header, task, column, warn)
    : byPlace(table, task, column);
  if (id === undefined && (task.ids || table.width > 1 + unnamedColumns(table).length)) {
    const message =
      'No column is named `index`, so the rows are taken to be in the order of the test set. ' +
      'Add the ids to be sure.';
    warn('joined-by-position', message);
  }
  return { value, id, warnings };
}

function byPlace(
  table: Table,
  task: TaskManifest,
  column: ValueColumn,
): Omit<PredictionColumns, 'warnings'> {
  if (table.width === 1) return { value: 0, id: undefined };
  const cells = table.firstRow?.cells.slice(0, table.width) ?? [];
  const numbers = cells.map((cell) => parseNumber(cell, true));
  const startsWithId = idLookup(task)(cells[0]) >= 0;
  if (
    !startsWithId &&
    cells.every((cell, at) => Number.isNaN(numbers[at]) && !column.isValue(cell))
  ) {
    refuse(
      table,
      'missing-column',
      `No column holds predictions: found ${quoteSome(cells)}. ${RENAME}`,
    );
  }
  const scores = numbers.slice(Number.isInteger(numbers[0]) ? 1 : 0);
  const areFractions =
    scores.length > 1 && scores.every(Number.isFinite) && !scores.every(Number.isInteger);
  const isOneHot =
    table.width > 2 && table.width === task.labels?.length && /^0*10*$/.test(numbers.join(''));
  if (task.labels && (areFractions || isOneHot)) {
    refuse(
      table,
      'probabilities',
      'These columns look like probabilities or logits. Write one label a row: that of the highest.',
    );
  }
  if (table.width > 2) {
    refuse(
      table,
      'missing-column',
      `This file has ${table.width} columns and no header that says which is which. ${RENAME}`,
    );
  }
  return { value: 1, id: 0 };
}

function byName(
  table: Table,
  header: string[],
  task: TaskManifest,
  column: ValueColumn,
  warn: (code: string, message: string) => void,
): Omit<PredictionColumns, 'warnings'> {
  const named = findColumns(table, PREDICTION_NAMES);
  // pandas names a nameless column "0".
  const isNameless = /^,?0$/.test(header.join());
  const fallbacks = isNameless ? [header.length - 1] : findColumns(table, column.fallbackNames);
  const found = [findColumns(table, ['prediction']), named, fallbacks].find(
    (some) => some.length > 0,
  );
  if (!found) {
    refuse(
      table,
      'missing-column',
      `No column holds predictions: found ${quoteSome(header, 8)}. ${RENAME}`,
    );
  }
  if (found.length > 1) {
    const names = quoteSome(found.map((at) => header[at]));
    refuse(
      table,
      'ambiguous-column',
      `Each of ${names} could hold the predictions. Name one \`prediction\`.`,
    );
  }
  const [value] = found;
  const id = idColumn(table, header, task, value);

  const bookkeeping = [value, id, ...unnamedColumns(table)];
  const first = table.firstRow?.cells ?? [];
  const rival = header.find(
    (_, at) => !bookkeeping.includes(at) && column.isValue(first[at] ?? ''),
  );
  if (named.length === 0 && rival !== undefined) {
    const message = `The predictions were read from ${quote(header[value])}. If they are in ${quote(rival)}, name that column \`prediction\`.`;
    warn('column-assumed', message);
  }
  return { value, id };
}

/** Refuses a file whose columns offer two different joins. */
function idColumn(
  table: Table,
  header: string[],
  task: TaskManifest,
  value: number,
): number | undefined {
  const named = findColumns(table, ID_NAMES);
  if (named.length === 1) return named[0];

  const unnamed = unnamedColumns(table);
  const candidates = named.length > 0 ? named : [...header.keys()].filter((at) => at !== value);
  const joins = completeJoins(table, task, candidates);
  const [first] = joins;
  const rival = joins.find(({ places }) =>
    places.some((place, row) => place !== first.places[row]),
  );
  if (rival) {
    const names = quoteSome([header[first.column], header[rival.column]]);
    refuse(
      table,
      'ambiguous-column',
      `The columns ${names} give the rows different ids. Keep only the right one, named \`index\`.`,
    );
  }
  if (named.length > 0) return first?.column ?? named[0];
  if (!first) {
    // pandas' plain row numbers say nothing where the test set has ids of its own.
    return unnamed.find((at) => !task.ids || !countsRows(table, at));
  }
  // Shuffled row numbers under an unknown name may be ids, or a rank or the like.
  const isSafe = task.ids !== null || first.places.every((place, row) => place === row);
  const trusted =
    joins.find(({ column }) => unnamed.includes(column)) ?? (isSafe ? first : undefined);
  if (trusted) return trusted.column;
  const message = `The column ${quote(header[first.column])} looks like ids in another order. If so, name it \`index\`. Otherwise remove it.`;
  return refuse(table, 'ambiguous-column', message);
}

/** Those of the columns that hold each of the task's ids once, with each row's place. */
function completeJoins(
  table: Table,
  task: TaskManifest,
  columns: number[],
): { column: number; places: number[] }[] {
  const placeOf = idLookup(task);
  const first = table.firstRow?.cells ?? [];
  let joins = columns
    .filter((column) => placeOf(first[column] ?? '') >= 0)
    .map((column) => ({ column, places: new Set<number>() }));
  if (joins.length === 0) return [];
  table.forEachRow((cells) => {
    joins = joins.filter(({ column, places }) => {
      const place = placeOf(cells[column]);
      return place >= 0 && !places.has(place) && places.add(place);
    });
  });
  return joins
    .filter(({ places }) => places.size === task.size)
    .map(({ column, places }) => ({ column, places: [...places] }));
}

function refuse({ file }: Table, code: string, message: string): never {
  throw new InputError({ code, file, message });
}
