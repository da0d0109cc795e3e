import { findColumns, quote, quoteSome, type Table } from '@holdout/formats';
import type { TaskManifest } from '../../model/index.js';
import { namesIds } from '../column-names.js';
import { countsRows, ID_NAMES, idLookup, unnamedColumns } from '../ids.js';
import { refuse } from '../refuse.js';

/** Finds the ids among `columns`, and refuses a file whose columns offer two different joins. */
export function idColumn(table: Table, task: TaskManifest, columns: number[]): number | undefined {
  const header = table.header ?? Array.from({ length: table.width }, (_, at) => String(at));
  const named = findColumns(table, ID_NAMES).filter((at) => columns.includes(at));
  if (named.length === 1) return named[0];

  const unnamed = unnamedColumns(table).filter((at) => columns.includes(at));
  const candidates = named.length > 0 ? named : columns;
  const joins = completeJoins(table, task, candidates);
  const [first] = joins;
  const rival = joins.find(({ places }) =>
    places.some((place, row) => place !== first.places[row]),
  );
  if (rival) {
    const names = quoteSome([header[first.column], header[rival.column]]);
    const message = `The columns ${names} give the rows different ids. Keep only the right one${table.header ? ', named `index`' : ''}.`;
    refuse(table, 'ambiguous-column', message);
  }
  if (named.length > 0) return first?.column ?? named[0];
  if (!first) {
    // Ignore pandas' plain row numbers if the test set has ids of its own.
    return unnamed.find((at) => !task.ids || !countsRows(table, at));
  }
  // Shuffled row numbers under an unknown name may be ids, or a rank or the like.
  const isSafe =
    task.ids !== null ||
    !table.header ||
    (table.width === 2 && namesIds(header[first.column])) ||
    first.places.every((place, row) => place === row);
  const trusted =
    joins.find(({ column }) => unnamed.includes(column)) ?? (isSafe ? first : undefined);
  if (trusted) return trusted.column;
  const message = `The column ${quote(header[first.column])} looks like ids in another order. If so, name it \`index\`. Otherwise remove it.`;
  return refuse(table, 'ambiguous-column', message);
}

/** Finds the columns that hold each of the task's ids exactly once, and each row's place by them. */
function completeJoins(
  table: Table,
  task: TaskManifest,
  columns: number[],
): { column: number; places: number[] }[] {
  const placeOf = idLookup(task);
  const first = table.firstRow?.cells ?? [];
  let joins = columns
    .filter((column) => placeOf(first[column] ?? '') >= 0)
    .map((column) => ({ column, places: new Set<number>() }));
  if (joins.length === 0) return [];
  table.forEachRow((cells) => {
    joins = joins.filter(({ column, places }) => {
      const place = placeOf(cells[column]);
      return place >= 0 && !places.has(place) && places.add(place);
    });
  });
  return joins
    .filter(({ places }) => places.size === task.size)
    .map(({ column, places }) => ({ column, places: [...places] }));
}

/** A column that holds over half of the task's ids. Joining by it shows which of them are wrong. */
export function columnOfMostIds(
  table: Table,
  task: TaskManifest,
  columns: number[],
): number | undefined {
  // Under a name of its own, a column of small numbers need not be row numbers.
  if (!task.ids && table.header) return undefined;
  const placeOf = idLookup(task);
  const places = columns.map(() => new Set([-1]));
  table.forEachRow((cells) => columns.forEach((at, i) => places[i].add(placeOf(cells[at]))));
  return columns.find((_, i) => 2 * (places[i].size - 1) > task.size);
}
