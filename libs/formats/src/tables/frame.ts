import { counted } from '../problems/wording.js';
import { parseNumber } from '../text/numbers.js';
import { filledWidth, type Scanner } from './scanners.js';
import { columnKey, type Table, type TableOptions } from './table.js';

/** A header is looked for this far down. */
const SAMPLE_ROWS = 30;

/** Finds title, header and width among scanned rows. */
export function frameTable(file: string, scan: Scanner, options: TableOptions): Table {
  const sample: { cells: string[]; line: number }[] = [];
  scan((cells, line) => sample.push({ cells: [...cells], line }) < SAMPLE_ROWS);
  const rows = sample.map(({ cells }) => cells);

  const usualWidth = mostCommon(rows.map((cells) => cells.length)) ?? 0;
  const widest = Math.max(0, ...rows.map(filledWidth));
  const isTitle = (cells: string[]): boolean =>
    Math.min(usualWidth, widest) > 1 && filledWidth(cells) === 1 && isWord(cells[0]);
  const belowTitles = Math.max(
    0,
    rows.findIndex((cells) => !isTitle(cells)),
  );

  const headerAt = findHeader(rows, belowTitles, options);
  const header = headerAt < 0 ? null : rows[headerAt].slice(0, filledWidth(rows[headerAt]));
  const titleRows = header ? headerAt : belowTitles;
  const firstRow = sample.at(header ? headerAt + 1 : titleRows);
  const width = header?.length ?? Math.min(usualWidth, widest);
  const maxWidth = header ? width : usualWidth;

  const describeRagged = (cells: number): string =>
    `This row has ${counted(cells, 'cell')}, but ${header ? 'the header has' : 'most have'} ` +
    `${width}. Look for a missing or extra delimiter, and quote a cell that holds one.`;

  return {
    file,
    header: header?.map((name) => name.trim()) ?? null,
    width,
    firstRow,
    titleRows,
    forEachRow(visit, problems) {
      const firstLine = firstRow?.line ?? Infinity;
      let count = 0;
      scan((cells, line) => {
        if (line < firstLine) return true;
        count++;
        const { length } = cells;
        if (length === width || (length > width && filledWidth(cells) <= maxWidth)) {
          visit(cells, line);
        } else {
          problems?.addForRow('ragged-row', line, () => describeRagged(length));
        }
        return true;
      });
      return count;
    },
  };
}

/** Caches the keys of the header names, since each of a file's first lines is tried against them. */
const KEYS = new WeakMap<readonly string[], Set<string>>();

export function isHeaderRow(cells: readonly string[], names: readonly string[]): boolean {
  const keys = KEYS.get(names) ?? new Set(names.map(columnKey));
  KEYS.set(names, keys);
  return cells.some((cell) => cell.trim() !== '' && keys.has(columnKey(cell)));
}

/** The most common value. The last one wins a tie, since titles come before the rows. */
export function mostCommon(values: number[]): number | undefined {
  const counts = new Map<number, number>();
  let best: number | undefined;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (best === undefined || count >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

function findHeader(rows: string[][], from: number, options: TableOptions): number {
  if (options.header === false || rows.length === 0) return -1;
  // pandas writes this header for one unnamed column beside its index.
  if (rows[from].join() === ',0') return from;

  const named = rows.map((cells, at) => at >= from && isHeaderRow(cells, options.headerNames));
  const first = named.indexOf(true);
  if (first < 0) return options.header ? from : -1;
  // A title can hold a column's name ("Score: 81"), so a row of nothing but words is preferred,
  // and of such rows the first that has the most names.
  const isWords = (at: number): boolean =>
    named[at] && rows[at].every((cell) => cell.trim() === '' || isWord(cell));
  const names = (at: number): number =>
    rows[at].filter((cell) => isHeaderRow([cell], options.headerNames)).length;
  let best = first;
  for (let at = first + 1; at < rows.length; at++) {
    const isBetter = names(at) > names(best) || (!isWords(best) && names(at) === names(best));
    if (isWords(at) && isBetter) best = at;
  }
  return best;
}

function isWord(cell: string): boolean {
  return Number.isNaN(parseNumber(cell, true));
}
