import {
  columnKey,
  counted,
  hintOfRounding,
  parseNumber,
  type ProblemList,
  type Table,
} from '@holdout/formats';
import type { TaskManifest } from '../model/index.js';

/** Names of a column of ids, in order of preference. */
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

/** Cleans the ids of a gold file, and reports those that are empty or repeated without quoting them. */
export function cleanGoldIds(
  rows: { id?: string; line?: number }[],
  noun: string,
  problems: ProblemList,
): string[] {
  const firstRows = new Map<string, number>();
  return rows.map(({ id: cell, line }, row) => {
    const id = cleanId(cell ?? String(row));
    const earlier = firstRows.get(id);
    const subject = `${noun} ${counted(row + 1)}`;
    if (isBadId(id)) {
      problems.addForFile('bad-id', `${subject} has no id, or one with a control character.`, line);
    } else if (earlier !== undefined) {
      const message = `${subject} has the id of number ${counted(earlier + 1)}. Give each its own.${hintOfRounding(id)}`;
      problems.addForFile('repeated-ids', message, line);
    } else {
      firstRows.set(id, row);
    }
    return id;
  });
}

/** Sorts shorter ids first, which puts numbers in order and depends on no locale. */
export const compareIds = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);

export const isBadId = (id: string): boolean => id === '' || /\p{Cc}/u.test(id);

/** The manifest's `ids`: null if they are only the positions from 0. */
export const listedIds = (ids: string[]): string[] | null =>
  ids.every((id, place) => id === String(place)) ? null : ids;
