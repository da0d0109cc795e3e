import { parseNumber, type Table } from '@holdout/formats';
import type { TaskManifest } from '../../model/index.js';
import { idLookup } from '../ids.js';
import { columnOfMostIds } from './id-column.js';

const LONGEST_NAME = 64;

/** Whether a table's first row is a header of names that no reader knows, such as the gold file's own. */
export function startsWithHeader(
  table: Table,
  task: TaskManifest,
  isValue?: (cell: string) => boolean,
): boolean {
  const cells = table.firstRow?.cells.slice(0, table.width) ?? [];
  const placeOf = idLookup(task);
  const isName = (cell: string): boolean =>
    cell.length <= LONGEST_NAME &&
    Number.isNaN(parseNumber(cell, true)) &&
    placeOf(cell) < 0 &&
    !isValue?.(cell);
  if (table.header || !cells.every(isName)) return false;
  // One column of free text may just have a row too many.
  if (table.width === 1 && !isValue) return false;
  if (table.forEachRow(() => undefined) === task.size + 1) return true;
  return table.width > 1 && columnOfMostIds(table, task, [0]) !== undefined;
}
