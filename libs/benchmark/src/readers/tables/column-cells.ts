/** What the first rows of a table show about its columns. */
import type { RowVisitor } from '@holdout/formats';
import { nestedValue } from '../columns.js';

const SAMPLE_ROWS = 200;

/** Gives a column's first cells. The table is read once, when a column is first asked for. */
export function cellSampler(table: {
  forEachRow(visit: RowVisitor): unknown;
}): (column: number) => string[] {
  let rows: string[][] | undefined;
  const sample = (): string[][] => {
    const first: string[][] = [];
    table.forEachRow((cells) => first.length < SAMPLE_ROWS && first.push([...cells]));
    return first;
  };
  return (column) => (rows ??= sample()).map((cells) => cells[column] ?? '');
}

/** Whether most cells are values. With no `isValue`, they must be texts that vary as answers do. */
export function holdValues(cells: string[], isValue?: (cell: string) => boolean): boolean {
  const filled = cells.filter((cell) => cell.trim() !== '');
  const isText = (cell: string): boolean => /\p{L}/u.test(cell) && !nestedValue(cell);
  const values = isValue ? filled.filter(isValue) : [...new Set(filled)].filter(isText);
  return 2 * values.length > filled.length;
}

/** Whether two columns often have the same cell, as predictions and gold do. */
export const oftenAgree = (cells: string[], others: string[]): boolean =>
  5 * cells.filter((cell, row) => cell !== '' && cell === others[row]).length > cells.length;
