import type { Table } from '@holdout/formats';

/**
 * Each row's value, for the usual file of classes: two columns, whose ids are 0, 1, 2 and so on.
 * `read` sees each spelling once. Nothing comes back for any other file, or if a spelling is NaN:
 * such a file is read row by row, which words the problems.
 */
export function countedValues(
  table: Table,
  id: number | undefined,
  value: number,
  read: (cell: string) => number,
): Int32Array | undefined {
  const rows = id === 0 && value === 1 ? table.countedRows?.() : undefined;
  if (!rows) return undefined;
  const known = rows.spellings.map((cell) => read(cell));
  if (known.some(Number.isNaN)) return undefined;
  const { of } = rows;
  const ofSpelling = Int32Array.from(known);
  const values = new Int32Array(of.length);
  for (let row = 0; row < of.length; row++) values[row] = ofSpelling[of[row]];
  return values;
}
