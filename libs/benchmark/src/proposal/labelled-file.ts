/** A labelled file as columns of text, whatever its format. */
import {
  columnKey,
  isBinaryTable,
  isJsonObject,
  type Limits,
  parseNumber,
  type Problem,
  ProblemList,
  readTable,
  type Table,
} from '@holdout/formats';
import { nestedValue, textsOf } from '../readers/columns.js';
import { FASTTEXT_PREFIX, fromFastText } from '../readers/fasttext.js';
import { fieldsOf, type LoadedFile } from '../readers/files.js';
import { refuse, throwProblems } from '../readers/refuse.js';
import { HEADER_NAMES } from './column-names.js';

export interface Column {
  /** Unique in the file. A column without a name is `column 1` and so on. */
  name: string;
  cells: string[];
  distinct: number;
  /** Each cell is a number, or empty. */
  isNumeric: boolean;
  /** Each cell is a list or an object, as JSON. */
  isNested: boolean;
  /** Most cells differ, and are longer than a name or an id. */
  isProse: boolean;
  /** The classes in the order in which the file numbers them, if it does. */
  classes?: readonly string[];
}

export interface LabelledFile {
  name: string;
  size: number;
  columns: Column[];
  /** Where each row starts, if the file has lines. */
  lines?: number[];
  /** Undefined if the file does not show whether its first row is one. */
  header: boolean | undefined;
  /** The column by which the format groups its rows. */
  cluster?: string;
  warnings: Problem[];
}

const SQUAD_PATH = 'data.paragraphs.qas';
const PROSE_LENGTH = 40;

const isNumber = (cell: string): boolean => !Number.isNaN(parseNumber(cell, true));
const isProse = (cell: string): boolean =>
  /\S\s+\S/.test(cell) ||
  cell.length > PROSE_LENGTH ||
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{5}/u.test(cell);

export function columnOf(name: string, cells: string[]): Column {
  const distinct = new Set(cells).size;
  const isNumeric =
    cells.some(isNumber) && cells.every((cell) => cell.trim() === '' || isNumber(cell));
  return {
    name,
    cells,
    distinct,
    isNumeric,
    isNested: cells.every((cell) => nestedValue(cell) !== undefined),
    isProse: 2 * distinct > cells.length && 2 * cells.filter(isProse).length > cells.length,
  };
}

/** Numbers the names that a reader would take for an earlier one. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    let name = wanted;
    for (let count = 2; taken.has(columnKey(name)); count++) name = `${wanted}_${count}`;
    taken.add(columnKey(name));
    return name;
  });
}

/** Reads any table, fastText's lines, or SQuAD's nested JSON. */
export async function readLabelledTable(
  file: LoadedFile,
  given: { header?: boolean; names: string[] },
  limits: Limits,
): Promise<LabelledFile> {
  const source = await fromFastText(file, limits);
  const isSquad =
    !isBinaryTable(file.bytes) &&
    ['"paragraphs"', '"qas"'].every((key) => file.bytes.includes(key));
  const read = async (headerNames: string[], header?: boolean): Promise<[Table, LabelledFile]> => {
    const nested = isSquad ? SQUAD_PATH : undefined;
    const table = await readTable(source, { limits, headerNames, header, nested });
    return [table, columnsOf(table, isSquad, limits)];
  };

  const [table, found] = await read([...HEADER_NAMES, ...given.names], given.header);
  if (given.header !== undefined || (table.header && !recursBelow(table.header, found)))
    return found;
  // No known name shows a header, so compare the first row with those below it.
  const [headed, below] = await read([], true);
  const isData = recursBelow(headed.header ?? [], below);
  const isHeader = below.columns.some(
    ({ cells, distinct, isNumeric }, at) =>
      (isNumeric && !isNumber(headed.header?.[at] ?? '')) ||
      (!isData && 3 * distinct <= cells.length),
  );
  if (isHeader) return below;
  const [bare, all] = await read([], false);
  return bare.header || isData ? all : { ...all, header: undefined };
}

/** Whether a would-be header has a cell like those below it, as only a row of data does. */
const recursBelow = (header: string[], { columns }: LabelledFile): boolean =>
  columns.length === header.length &&
  columns.some(
    ({ cells, isNumeric }, at) =>
      header[at] !== '' && (isNumeric ? isNumber(header[at]) : cells.includes(header[at])),
  );

function columnsOf(table: Table, isSquad: boolean, limits: Limits): LabelledFile {
  const { file, header, width, classNames } = table;
  const problems = new ProblemList(file, limits);
  const cells = Array.from({ length: width }, (): string[] => []);
  const lines: number[] = [];
  table.forEachRow((row, line) => {
    cells.forEach((column, at) => column.push(row[at]));
    lines.push(line);
  }, problems);
  throwProblems(problems, table);
  if (width === 0) refuse(table, 'empty-file', 'The rows of this file have no fields.');

  const parts = cells.flatMap((column, at) => {
    const own = header?.[at] ?? '';
    const name = (isSquad ? own.replace(/^(data|paragraphs)\./, '') : own) || `column ${at + 1}`;
    const classes = classNames?.get(own);
    if (classes) return { ...columnOf(name, withClassNames(column, classes)), classes };
    return splitObjects(name, withoutPrefix(column)).map((part) => columnOf(...part));
  });
  const names = uniqueNames(parts.map(({ name }) => name));
  const message = 'The rows above the table were taken for a title and skipped.';
  return {
    name: file,
    size: lines.length,
    columns: parts.map((column, at) => ({ ...column, name: names[at] })),
    ...(!table.hasNoLines && { lines }),
    header: header !== null,
    warnings: table.titleRows > 0 ? [{ code: 'title-skipped', file, message }] : [],
  };
}

/** Hugging Face's Parquet files say what their class numbers stand for. */
function withClassNames(cells: string[], classes: readonly string[]): string[] {
  const named = (cell: string): string => (/^\d+$/.test(cell) && classes.at(Number(cell))) || cell;
  return cells.map((cell) => {
    const list = nestedValue(cell);
    return Array.isArray(list) ? JSON.stringify(textsOf(list).map(named)) : named(cell);
  });
}

/** fastText's labels, as lists if any row has several. */
function withoutPrefix(cells: string[]): string[] {
  if (!cells[0].startsWith(FASTTEXT_PREFIX)) return cells;
  const lists = cells.map((cell) => fieldsOf(cell.replaceAll(FASTTEXT_PREFIX, '')));
  const areSets = lists.some(({ length }) => length > 1);
  return lists.map((list) => (areSets ? JSON.stringify(list) : list.join('')));
}

/** Hugging Face's `translation` has a text for each language: one is the input, and one the label. */
function splitObjects(name: string, cells: string[]): [string, string[]][] {
  if (columnKey(name) !== 'translation') return [[name, cells]];
  const objects = cells.map(nestedValue);
  if (!objects.every(isJsonObject)) return [[name, cells]];
  return Object.keys(objects[0]).map((key) => [
    `${name}.${key}`,
    textsOf(objects.map((object) => object[key] ?? '')),
  ]);
}
