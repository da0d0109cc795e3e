/** Makes slices of the cells that a task's type found in its gold. No message quotes a cell. */
import { counted, type Problem, quote } from '@holdout/formats';
import type { GoldRequest, SliceCells, SliceColumn } from '../model/index.js';
import { listIn, nestedValue } from '../readers/columns.js';
import { isMissingValue } from '../readers/clusters.js';
import { cleanId } from '../readers/ids.js';
import { refuse } from '../readers/refuse.js';

/** Each slice adds 4 kB of replicates to every stored result. */
const MOST_SLICES = 500;
const LONGEST_NAME = 200;
/** With `any`, the slice of all rows that have a value. */
const ANY = '(any)';

/** The rows that have one value in one column. They are as secret as the labels. */
export interface Slice {
  column: string;
  value: string;
  /** Places in the manifest, rising. */
  rows: number[];
}

/** A task's slices, by column in the definition's order and then by value. `cells` has an item for each row. */
export function readSlices({ task, source }: GoldRequest, cells: SliceCells[] = []): Slice[] {
  const slices: Slice[] = [];
  task.gold.slices?.forEach((column, at) => {
    const fail = (code: string, fault: string): never =>
      refuse({ file: source.name }, code, `${quote(column.name)} in \`columns.slices\` ${fault}`);
    const rowsOf = new Map<string, number[]>();
    const parsed = new Map<string, string[]>();
    cells.forEach((own, row) => {
      const cell = own.at(at);
      if (cell === undefined) return;
      const values = parsed.get(cell) ?? valuesIn(cell, column, fail);
      parsed.set(cell, values);
      const named = column.any && values.length > 0 ? new Set([...values, ANY]) : values;
      for (const value of named) if (!rowsOf.get(value)?.push(row)) rowsOf.set(value, [row]);
      if (slices.length + rowsOf.size <= MOST_SLICES) return;
      const fault = `takes the task over the limit of ${MOST_SLICES} slices. Use a column of categories, or group its values.`;
      fail('too-many-slices', fault);
    });
    if (rowsOf.size === 0 && !column.optional) {
      if (parsed.size > 0) fail('bad-slice', 'is empty in every row. Fill it in, or remove it.');
      const fault =
        'is no column or key of this file. Correct it, or write the gold as a table with a header, ' +
        'or as JSON Lines, with that column.';
      fail('missing-column', fault);
    }
    for (const value of [...rowsOf.keys()].sort()) {
      slices.push({ column: column.name, value, rows: rowsOf.get(value) ?? [] });
    }
  });
  return slices;
}

/** A list of texts as pandas writes it into a cell. */
const PYTHON_LIST = /^\s*\[\s*['"][^]*['"]\s*\]\s*$/;

/** The distinct values of a cell, without padding and in NFC. */
function valuesIn(
  cell: string,
  { separator }: SliceColumn,
  fail: (code: string, fault: string) => never,
): string[] {
  const nested = nestedValue(cell);
  const isPlain = (item: unknown): boolean => typeof item !== 'object' || item === null;
  if (nested && !(Array.isArray(nested) && nested.every(isPlain))) {
    fail('bad-slice', 'has an object or a list of lists. Give a text, or a list of texts.');
  }
  const items = nested
    ? (nested as (string | number | boolean | null)[]).map((item) => String(item ?? ''))
    : PYTHON_LIST.test(cell)
      ? listIn(cell)
      : separator === undefined
        ? [cell]
        : cell.split(separator);
  const values = items.map((item) => cleanId(item).replace(/\s+/g, ' '));
  if (values.some((value) => value.length > LONGEST_NAME)) {
    const fault = `has a value of over ${LONGEST_NAME} characters. A value names its slice, so shorten it.`;
    fail('bad-slice', fault);
  }
  if (values.some((value) => /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u.test(value))) {
    fail('bad-slice', 'has a value with a control character. Remove that character.');
  }
  return [...new Set(values)].filter((value) => value !== '' && !isMissingValue(value));
}

/** Warns of columns that are unlikely to slice as the organiser means. `labels` has each row's gold. */
export function warnOfSlices(
  { task, source }: GoldRequest,
  slices: Slice[],
  labels: string[],
): Problem[] {
  return (task.gold.slices ?? []).flatMap(({ name, separator, any }) => {
    const own = slices.filter(({ column, value }) => column === name && !(any && value === ANY));
    const found: Problem[] = [];
    const warn = (code: string, fault: string): void => {
      const message = `${task.name}: ${quote(name)} in \`columns.slices\` ${fault}`;
      found.push({ code, file: source.name, message });
    };
    const hasOneLabel = ({ rows }: Slice): boolean =>
      rows.every((row) => labels[row] === labels[rows[0]]);
    if (own.length > 1 && own.every(({ rows }) => rows.length === 1)) {
      warn('slices-of-one', 'has another value for each example, as ids do. Check the column.');
    } else if (own.length > 1 && own.every(hasOneLabel)) {
      const fault =
        "fixes the label: all examples of a slice have the same. A slice's size and score then tell " +
        'of the labels, so use the column only if they need not be secret.';
      warn('slices-follow-labels', fault);
    }
    const values = new Set(own.map(({ value }) => value));
    const joinsOthers = (value: string): boolean =>
      /[;,|]/.test(value) && value.split(/[;,|]/).every((part) => values.has(part.trim()));
    if (separator === undefined && [...values].some(joinsOthers)) {
      const fault =
        'has values that look like lists of its other values, and each was taken as one name. If ' +
        "they are lists, name what parts them, as in `{ column: tags, separator: ';' }`.";
      warn('slices-unsplit', fault);
    }
    const outside = labels.length - new Set(own.flatMap(({ rows }) => rows)).size;
    if (name === task.averageOver && outside > 0) {
      const fault = `is empty for ${counted(outside, 'example')}. With \`averageOver\`, such examples do not count in the task's score.`;
      warn('outside-slices', fault);
    }
    return found;
  });
}
