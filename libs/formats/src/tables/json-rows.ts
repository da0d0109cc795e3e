import { keysInOrder } from '../json/parser.js';
import { isJsonObject, type JsonLine } from '../json/read-json.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import type { Column } from './columnar.js';

/** Without a limit, rows that each add keys would make the cells grow as the square of the file. */
const MAX_KEYS = 1000;

export interface JsonRows {
  shape: 'object' | 'array' | 'value';
  /** The columns have names only if the rows are objects. */
  columns: Column[];
  lines: number[];
}

/** Deals rows that are all objects, all arrays of one length, or all bare values, into columns. */
export function collectRows(file: string, rows: Iterable<JsonLine>): JsonRows {
  const columns = new Map<string | number, { name: string; values: unknown[] }>();
  const lines: number[] = [];
  let shape: JsonRows['shape'] | undefined;

  const put = (key: string | number, value: unknown): void => {
    let column = columns.get(key);
    if (!column) {
      checkWidth(file, columns.size + 1);
      column = { name: typeof key === 'string' ? key : '', values: [] };
      columns.set(key, column);
    }
    column.values[lines.length] = value;
  };

  for (const { value, line } of rows) {
    const own = Array.isArray(value) ? 'array' : isJsonObject(value) ? 'object' : 'value';
    const isRagged = Array.isArray(value) && lines.length > 0 && value.length !== columns.size;
    if (own !== (shape ??= own) || isRagged) {
      const message =
        `Row ${counted(lines.length + 1)} has another shape than the first. ` +
        'Write all rows as objects, as bare values, or as arrays of one length.';
      throw new InputError({ code: 'ragged-row', file, line, message });
    }
    if (Array.isArray(value)) value.forEach((cell, at) => put(at, cell));
    else if (isJsonObject(value)) for (const key of keysInOrder(value)) put(key, value[key]);
    else put(0, value);
    lines.push(line);
  }
  return { shape: shape ?? 'value', columns: [...columns.values()], lines };
}

export function checkWidth(file: string, width: number): void {
  if (width <= MAX_KEYS) return;
  const message = `The rows have over ${counted(MAX_KEYS, 'field')}. Write one object for each example, all with the same keys.`;
  throw new InputError({ code: 'too-many-columns', file, message });
}
