/** Reads a table whose columns the organiser names. Nothing else is taken in place of a named one. */
import {
  counted,
  findColumns,
  parseNumber,
  quote,
  quoteSome,
  readTable,
  type Table,
  type TableOptions,
} from '@holdout/formats';
import {
  columnsOf,
  keyColumnsOf,
  type NamedFormat,
  namesIn,
  type PredictionRequest,
  type Role,
  type TaskManifest,
} from '../../model/index.js';
import { columnAt } from '../columns.js';
import { fieldsOf, load, loaded, type LoadedFile, plainLines } from '../files.js';
import { idLookup } from '../ids.js';
import { refuse } from '../refuse.js';

const MEANINGS: Record<Role, string> = {
  id: 'the id',
  word1: 'the first word',
  word2: 'the second word',
  document: 'the document',
  label: 'the prediction',
  tokens: 'the number of tokens',
};

const spell = (column: string | number): string =>
  typeof column === 'string' ? quote(column) : `column ${column}`;

/** One sentence that says what a task's files must hold. */
export function describeFormat({ name, predictions = {} }: TaskManifest): string {
  const columns = columnsOf({ label: 'prediction', ...predictions });
  const parts = columns.map(([role, column]) => `${MEANINGS[role]} from ${spell(column)}`);
  const names = columns.filter(([, column]) => typeof column === 'string').length;
  const counting = names < columns.length ? ', counting from 0' : '';
  const isImplied = names > 0 || predictions.header === undefined;
  const header = isImplied ? '' : `, with ${predictions.header ? 'a' : 'no'} header`;
  const order = keyColumnsOf(predictions).length > 0 ? '' : ", in the test set's order";
  return `${name} reads ${new Intl.ListFormat('en-GB').format(parts)}${counting}${header}${order}.`;
}

export interface NamedOptions {
  /** The usual names of the columns, for a format that names only some. */
  headerNames?: readonly string[];
  /** Whether a cell is a valid prediction, and so shows no header even if a column has that name. */
  isValue?: (cell: string) => boolean;
  /** In place of `readTable`. */
  read?: (file: LoadedFile, options: TableOptions) => Promise<Table>;
}

/** Opens a file of predictions, with or without a header as the task's `predictions` says. */
export async function openNamedTable(
  { task, source, limits }: PredictionRequest,
  { headerNames = [], isValue, read = readTable }: NamedOptions = {},
): Promise<Table> {
  const format = task.predictions ?? {};
  const names = [...namesIn(format), ...(format.label === undefined ? headerNames : [])];
  const options = { limits, headerNames: names.filter((name) => !isValue?.(name)) };
  const file = await load(source);
  const open = (header: boolean): Promise<Table> =>
    read(file, { ...options, header, nested: task.nested });

  const table = await open(format.header ?? false);
  const isByPosition = names.length === 0 && keyColumnsOf(format).length > 0;
  if (!isByPosition) return table;
  if (table.header) {
    if (!format.header || !isRow(table.header, task, format)) return table;
    const message = `This file starts with a row of predictions, but those of ${task.name} start with a header. Add one.`;
    return refuse(table, 'missing-header', message);
  }
  if (isRow(table.firstRow?.cells ?? [], task, format)) return table;
  if (format.header === undefined) return open(true);
  if (table.forEachRow(() => undefined) !== task.size + 1 || format.document !== undefined)
    return table;
  const message = `The first line looks like a header. Remove it: ${describeFormat(task)}`;
  return refuse(table, 'unexpected-header', message);
}

/** A row is told from a header by its id or, where pairs of words stand for ids, by its score. */
function isRow(cells: readonly string[], task: TaskManifest, { id, label }: NamedFormat): boolean {
  return id === undefined
    ? !Number.isNaN(parseNumber(cells[Number(label)] ?? '', true))
    : idLookup(task)(cells[Number(id)] ?? '') >= 0;
}

/** Reads a table, and splits its lines at spaces if nothing else divides them. */
export async function readSpacedTable(file: LoadedFile, options: TableOptions): Promise<Table> {
  const table = await readTable(file, options);
  const lines = table.width === 1 ? plainLines(file, options.limits) : undefined;
  if (!lines) return table;
  const text = lines.map((line) => fieldsOf(line).join('\t')).join('\n');
  return readTable(loaded(file.name, Buffer.from(text)), options);
}

/** The position of each column that the task's `predictions` names. Refuses a table that lacks one. */
export function locateColumns(table: Table, task: TaskManifest): Partial<Record<Role, number>> {
  const named = columnsOf(task.predictions ?? {});
  const places = named.map(([, column]) => columnAt(table, column));
  const lacking = named.filter((_, at) => places[at] === undefined).map(([, column]) => column);
  const twice = lacking.find(
    (column) => typeof column === 'string' && findColumns(table, [column]).length > 1,
  );
  if (twice !== undefined) {
    const message = `Several columns are named ${spell(twice)}. Keep one.`;
    refuse(table, 'ambiguous-column', message);
  }
  const found = table.header
    ? `Found ${quoteSome(table.header, 8)}.`
    : `Found ${counted(table.width, 'column')} and no header.`;
  if (lacking.length > 0) {
    const message = `This file lacks ${lacking.map(spell).join(' and ')}. ${found} ${describeFormat(task)}`;
    refuse(table, 'missing-column', message);
  }
  if (new Set(places).size < places.length) {
    const message = `A column is missing or out of place. ${found} ${describeFormat(task)}`;
    refuse(table, 'missing-column', message);
  }
  return Object.fromEntries(named.map(([role], at) => [role, places[at]]));
}
