import { keysInOrder } from '../json/parser.js';
import { isJsonObject, type JsonLine, parseJson, parseJsonLines } from '../json/read-json.js';
import { InputError } from '../problems/problem.js';
import { cellOf, type Column, columnarTable } from './columnar.js';
import { isHeaderRow } from './frame.js';
import { collectRows, type JsonRows } from './json-rows.js';
import { startsPath } from './nested.js';
import { columnKey, type Table, type TableOptions } from './table.js';

type JsonObject = Record<string, unknown>;

/** An object with more keys than this is a map of ids, even if an id is spelt like a column's name. */
const MOST_FIELDS = 30;

export function readJsonLinesTable(file: string, text: string, options: TableOptions): Table {
  return tableOfRows(file, collectRows(file, parseJsonLines(text, file, options.limits)), options);
}

/** An array of rows, a map of ids, or an object of columns: each way that pandas writes JSON. */
export function readJsonTable(file: string, text: string, options: TableOptions): Table {
  const { value, lines } = parseJson(text, file, options.limits);
  const lineOf = (key: string | number): number => lines.get(key) ?? 1;
  const ofRows = (rows: unknown[], line: (row: number) => number): Table =>
    tableOfRows(file, collectRows(file, located(rows, line)), options);
  if (!isJsonObject(value)) return ofRows(value as unknown[], lineOf);
  if (options.nested && startsPath(value, options.nested)) return ofRows([value], () => 1);

  const keys = keysInOrder(value);
  const arrays = keys.filter((key) => Array.isArray(value[key]));
  const objects = keys.filter((key) => isJsonObject(value[key]));
  const areNames = (some: string[]): boolean =>
    some.length <= MOST_FIELDS && isHeaderRow(some, options.headerNames);

  if (isSplit(value)) return splitTable(file, value, lineOf('data'));
  if (arrays.length === 1 && keys.length <= MOST_FIELDS) {
    const rows = value[arrays[0]] as unknown[];
    // Rows in a wrapper, as in {"model": "bert", "predictions": [{…}, {…}]}.
    if (isJsonObject(rows[0])) return ofRows(rows, () => lineOf(arrays[0]));
  }
  if (isOneLine(file, value, arrays)) return ofRows([value], () => lineOf(keys[0]));
  if (areNames(arrays)) {
    return equalColumns(
      file,
      arrays.map((name) => ({ name, values: value[name] as unknown[] })),
    );
  }
  if (objects.length > 0) {
    const inner = keysInOrder(value[objects[0]] as JsonObject);
    if (areNames(objects) && areNames(inner)) {
      refuse(file, 'Both the outer and the inner keys of this JSON could name the columns.');
    }
    const hasFewKeys = keys.length <= MOST_FIELDS && objects.length < inner.length;
    if (areNames(objects) || (hasFewKeys && !areNames(inner))) {
      return columnMapsTable(file, value, objects, options);
    }
  }
  if (areNames(keys)) return ofRows([value], () => lineOf(keys[0]));

  const values = keys.map((key) => value[key]);
  const keyLines = keys.map(lineOf);
  if (objects.length > 0) {
    const { columns } = collectRows(
      file,
      located(values, (row) => keyLines[row]),
    );
    return columnarTable(file, withKeys(keys, columns), keys.length, keyLines);
  }
  const columns = [
    { name: 'id', values: keys },
    { name: 'label', values },
  ];
  const table = columnarTable(file, keys.length > 0 ? columns : [], keys.length, keyLines);
  return { ...table, isMap: true };
}

/** JSON Lines of one row look like an object of columns. One id, or a list of references, tells them apart. */
const isOneLine = (file: string, value: JsonObject, arrays: string[]): boolean =>
  /\.(jsonl|ndjson)(\.gz)?$/i.test(file) &&
  arrays.length > 0 &&
  (arrays.join() === 'references' ||
    Object.keys(value).some((key) => isIdName(key) && typeof value[key] !== 'object'));

const isIdName = (name: string): boolean => /^(id|idx|index)$/.test(columnKey(name));

function* located(values: unknown[], line: (row: number) => number): Generator<JsonLine> {
  for (let row = 0; row < values.length; row++) yield { value: values[row], line: line(row) };
}

function tableOfRows(file: string, rows: JsonRows, options: TableOptions): Table {
  const { shape, columns, lines } = rows;
  const table = columnarTable(file, columns, lines.length, lines);
  if (shape === 'object') return table;
  const first = table.firstRow?.cells ?? [];
  const hasHeader =
    shape === 'array' && (options.header ?? isHeaderRow(first, options.headerNames));
  if (!hasHeader) return { ...table, header: null };
  const named = columns.map(({ values }, at) => ({
    name: first[at],
    values: Array.from(values).slice(1),
  }));
  return columnarTable(file, named, lines.length - 1, lines.slice(1));
}

interface Split extends JsonObject {
  data: unknown[];
}

/** `orient="split"`, of a data frame or of a series. */
const isSplit = (value: JsonObject): value is Split =>
  Array.isArray(value.data) &&
  (Array.isArray(value.columns) || (Array.isArray(value.index) && 'name' in value));

function splitTable(file: string, split: Split, line: number): Table {
  const names = Array.isArray(split.columns) ? split.columns : [split.name ?? 0];
  const { columns } = collectRows(
    file,
    located(split.data, () => line),
  );
  if (split.data.length > 0 && columns.length !== names.length) {
    refuse(file, 'The rows of `data` do not have one value for each of `columns`.');
  }
  const named = columns.map(({ values }, at) => ({ name: cellOf(names[at]), values }));
  return equalColumns(
    file,
    Array.isArray(split.index) ? withKeys(split.index.map(cellOf), named) : named,
  );
}

/** `orient="columns"`, pandas' default: each column maps the rows' keys to its values. */
function columnMapsTable(
  file: string,
  value: JsonObject,
  names: string[],
  { headerNames }: TableOptions,
): Table {
  const maps = names.map((name) => value[name] as JsonObject);
  const keys = keysInOrder(
    maps[names.findIndex((name) => isHeaderRow([name], headerNames))] ?? maps[0],
  );
  const hasThoseKeys = (map: JsonObject): boolean =>
    Object.keys(map).length === keys.length && keys.every((key) => Object.hasOwn(map, key));
  if (!maps.every(hasThoseKeys)) refuse(file, 'The objects in this JSON have different keys.');
  const columns = names.map((name, at) => ({ name, values: keys.map((key) => maps[at][key]) }));
  return columnarTable(file, withKeys(keys, columns), keys.length);
}

/** The keys are ids, unless they may be only the row numbers of pandas' unnamed index. */
function withKeys(keys: string[], columns: Column[]): Column[] {
  const hasIds = columns.some(({ name }) => isIdName(name));
  const mayBeIndex = hasIds || keys.every((key) => /^\d+$/.test(key));
  return [{ name: mayBeIndex ? '' : 'id', values: keys }, ...columns];
}

function equalColumns(file: string, columns: Column[]): Table {
  const rows = columns.at(0)?.values.length ?? 0;
  if (columns.some(({ values }) => values.length !== rows)) {
    refuse(file, 'The arrays in this JSON differ in length.');
  }
  return columnarTable(file, columns, rows);
}

function refuse(file: string, cause: string): never {
  const message = `${cause} Write an array with one object for each example, as pandas does with \`orient="records"\`.`;
  throw new InputError({ code: 'not-a-table', file, message });
}
