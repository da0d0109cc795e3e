import { columnKey, parseNumber, type Table } from '@holdout/formats';
import type { TaskManifest } from '../../test-set/manifest.js';

/** In order of preference. */
export const ID_NAMES = ['index', 'idx', 'id'];

/** An id without padding, and without the `.0` that a column of floats gives a whole number. */
export function cleanId(cell: string): string {
  const id = cell.trim().normalize('NFC');
  if (!/^\d+[.,](0+|\d+e\+\d+)$/i.test(id)) return id;
  const value = parseNumber(id, true);
  return Number.isSafeInteger(value) ? String(value) : id;
}

/** Finds an id's place in the manifest, or -1. */
export type IdLookup = (cell: string) => number;

const lookups = new WeakMap<string[], Map<string, number>>();

export function idLookup({ ids, size }: Pick<TaskManifest, 'ids' | 'size'>): IdLookup {
  if (!ids) {
    return (cell) => {
      let position = wholeNumber(cell);
      if (position < 0) position = wholeNumber(cleanId(cell));
      return position < size ? position : -1;
    };
  }
  const places = lookups.get(ids) ?? new Map(ids.map((id, place) => [id, place]));
  lookups.set(ids, places);
  return (cell) => places.get(cell) ?? places.get(cleanId(cell)) ?? -1;
}

/** The number that a string of digits spells, or -1. */
function wholeNumber(text: string): number {
  let value = text === '' ? -1 : 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** The columns that pandas writes for its index: unnamed, or as CSV and Parquet name them once read back. */
export function unnamedColumns({ header }: Table): number[] {
  return (header ?? []).flatMap((name, column) =>
    (column === 0 && name === '') || /^(unnamed0\d?|indexlevel0)$/.test(columnKey(name))
      ? [column]
      : [],
  );
}

/** Whether a column only numbers the rows, from 0 or from 1. */
export function countsRows(table: Table, column: number): boolean {
  let next = table.firstRow?.cells[column]?.trim() === '1' ? 1 : 0;
  let counts = true;
  table.forEachRow((cells) => {
    counts &&= wholeNumber(cleanId(cells[column])) === next++;
  });
  return counts;
}
