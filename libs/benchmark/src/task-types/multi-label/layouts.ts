/** Turns the layouts of a multi-label file into a table whose last column has each row's set. */
import {
  columnKey,
  decodeText,
  InputError,
  isBinaryTable,
  type Limits,
  readTable,
  type Table,
} from '@holdout/formats';
import { isNamed, nestedValue } from '../../readers/columns.js';
import { type LoadedFile, rowLines } from '../../readers/files.js';
import { ID_NAMES, unnamedColumns } from '../../readers/ids.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { cellSampler } from '../../readers/tables/column-cells.js';
import { labelColumnSets, labelsFound } from '../../readers/tables/label-columns.js';
import { flagOf, isFraction, type Labelled, SetReader } from './set-reader.js';

const SAMPLE_LINES = 50;

export const isNumberOrFlag = (cell: string): boolean =>
  flagOf(cell) !== undefined || isFraction(cell);

/** The table, if its header names labels. A first row that lists labels as others do is no header. */
export async function withLabelHeader(
  file: LoadedFile,
  task: Labelled,
  limits: Limits,
): Promise<Table | undefined> {
  const headerNames = [...ID_NAMES, ...(task.labels ?? []).filter((one) => /\p{L}/u.test(one))];
  const table = await readTable(file, { limits, headerNames, header: true }).catch(unlessRagged);
  if (!table) return undefined;
  const fullest = labelColumnSets(table, task).at(0);
  if (!fullest || labelsFound(fullest) < 2) return undefined;
  const columns = fullest.ofLabel.flat();
  const cells = columns.map((at) => table.firstRow?.cells[at] ?? '');
  const hasFlags = cells.some(isNumberOrFlag) || cells.join('') === '';
  const hasWords = table.header?.some(
    (name, at) => /\p{L}/u.test(name) && (columns.includes(at) || isNamed(name, ID_NAMES)),
  );
  return hasFlags && hasWords ? table : undefined;
}

/** JSON lists of unequal lengths are no table, but they may be sets. */
function unlessRagged(error: unknown): undefined {
  if (error instanceof InputError && error.problems[0].code === 'ragged-row') return undefined;
  throw error;
}

/**
 * Adds a column with the cells of `columns`, as an object if there are `labels` to name them. Those
 * columns are left blank, so that none can serve as ids, slices or text.
 */
export function joinColumns(table: Table, columns: number[], labels?: string[]): Table {
  const keys = labels?.map((label) => `${JSON.stringify(label)}:`);
  const joined = (cells: readonly string[]): string[] => {
    const row = Array.from({ length: table.width }, (_, at) => cells[at] ?? '');
    const parts = columns.map((column, at) => (keys?.[at] ?? '') + JSON.stringify(row[column]));
    for (const column of columns) row[column] = '';
    return [...row, keys ? `{${parts.join()}}` : `[${parts.join()}]`];
  };
  const { header, firstRow } = table;
  return {
    ...table,
    header: header && [...header.map((name, at) => (columns.includes(at) ? '-' : name)), '-'],
    width: table.width + 1,
    firstRow: firstRow && { ...firstRow, cells: joined(firstRow.cells) },
    forEachRow: (visit, problems) =>
      table.forEachRow((cells, line) => visit(joined(cells), line), problems),
    countedRows: undefined,
  };
}

/** The columns beside `used` that hold both 0s and 1s and nothing else, as a label's would. */
export function otherFlagColumns(table: Table, used: (number | undefined)[]): number[] {
  const cellsOf = cellSampler(table);
  const ignored = [...used, ...unnamedColumns(table)];
  return (table.header ?? []).flatMap((name, at) => {
    if (ignored.includes(at) || ID_NAMES.includes(columnKey(name))) return [];
    const flags = new Set(cellsOf(at).map(flagOf));
    return flags.size === 2 && !flags.has(undefined) ? at : [];
  });
}

/**
 * The table of a file that has only a set for each row: one a line, perhaps below one of `names`, or a
 * JSON list of lists. A table's reader would skip the empty sets, and take the others for several cells.
 */
export function listedSets(
  file: LoadedFile,
  task: Labelled & { size?: number },
  names: string[],
): Table | undefined {
  if (isBinaryTable(file.bytes)) return undefined;
  // Not `readLines`, whose limit on a line would refuse JSON that is all on one.
  const text = decodeText(file.bytes, file.name);
  const lines = text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.trim());
  const whole = /^\s*\[\s*\[/.test(text) && nestedValue(text);
  const isNested = Array.isArray(whole) && whole.length > 0 && whole.every(Array.isArray);
  const all = (isNested ? whole.map((set) => JSON.stringify(set)) : lines).map((text, at) => ({
    text: text.replace(/^"([^]*)"$/, (_, inner: string) => inner.replaceAll('""', '"')),
    line: at + 1,
  }));
  const reader = new SetReader(task, 'gold');
  const first = all.at(0)?.text ?? '';
  const hasHeader = isNamed(first, names) && !reader.isSet(first);
  const rows = rowLines(all.slice(Number(hasHeader)), task.size ?? -1);

  const sample = rows.filter(({ text }) => text !== '').slice(0, SAMPLE_LINES);
  const areSets = sample.filter(({ text }) => {
    const set = reader.read(text.replaceAll('\t', '\0'));
    return !text.startsWith('{"') && !(set instanceof CellError);
  });
  // Where labels are numbers, `0,3` and `1,2` may be ids with a label each.
  const [start] = sample.map(({ text }) => parseInt(text, 10));
  const mayHaveIds =
    rows.every(({ text }, at) => new RegExp(`^${start + at}[,;]`).test(text)) && start < 2;
  if (2 * areSets.length <= sample.length || mayHaveIds) return undefined;
  return {
    file: file.name,
    header: hasHeader ? [first] : null,
    width: 1,
    firstRow: { cells: [rows[0].text], line: rows[0].line },
    titleRows: 0,
    ...(isNested && { hasNoLines: true }),
    forEachRow(visit) {
      for (const { text, line } of rows) visit([text], line);
      return rows.length;
    },
  };
}
