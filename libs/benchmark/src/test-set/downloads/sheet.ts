import { isJsonObject } from '@holdout/formats';
import { BLANK, type CellKey, cellKey } from './cell-key.js';

/** Lists and objects inside a cell are opened this far down. */
const MOST_DEPTH = 8;
/** One file may fill this many columns: an object's keys can be data, and differ in every row. */
const MOST_COLUMNS = 2000;

/** The column of the file that some values come from. */
export interface Origin {
  /** From 1. Undefined for whole lines. */
  position?: number;
  /** The name that the format itself gives, as JSON and Parquet do. */
  name?: string;
  /** The cell in the first row, if the format does not say whether that is a header. */
  firstCell?: string;
}

export interface Column extends Origin {
  keys: Int32Array;
}

/** One way to read a file as rows. All its columns have the same length. */
export type Sheet = Column[];

/** How many more cells may be kept. Past that, the rest of a download is ignored. */
export interface Room {
  cells: number;
}

/**
 * Collects rows of values as columns of keys. An object gives a column for each field. A list gives
 * one for its first item and one for all items joined, and its items are the rows of a further sheet.
 */
export class SheetBuilder {
  private readonly columns = new Map<string, Column>();
  private readonly inner = new Map<string, SheetBuilder>();
  private row = 0;

  constructor(
    private readonly room: Room,
    private readonly file = { columns: 0 },
  ) {}

  /** Sets a cell of the current row. `path` tells its column from the others. */
  put(path: string, origin: Origin, value: unknown, depth = 0, opensLists = true): void {
    if (this.room.cells <= 0 || depth > MOST_DEPTH) return;
    if (typeof value === 'string') {
      this.set(path, origin, cellKey(value));
    } else if (typeof value === 'number' || typeof value === 'boolean') {
      this.set(path, origin, cellKey(String(value)));
    } else if (isJsonObject(value)) {
      for (const [field, part] of Object.entries(value)) {
        this.put(`${path}.${field}`, origin, part, depth + 1, opensLists);
      }
    } else if (Array.isArray(value)) {
      this.put(path, origin, value[0], depth + 1, false);
      if (opensLists) this.putList(path, origin, value, depth + 1);
    }
  }

  endRow(): void {
    if (this.room.cells <= 0) return;
    this.room.cells -= this.columns.size;
    this.row++;
  }

  sheets(): Sheet[] {
    const own = [...this.columns.values()].map((column) => ({
      ...column,
      keys: resized(column.keys, this.row),
    }));
    const inner = [...this.inner.values()].flatMap((builder) => builder.sheets());
    return own.length > 0 ? [own, ...inner] : inner;
  }

  private putList(path: string, origin: Origin, items: unknown[], depth: number): void {
    if (items.every((item) => typeof item !== 'object')) {
      this.set(`${path} joined`, origin, cellKey(items.join(' ')));
    }
    if (!this.inner.has(path) && this.file.columns++ >= MOST_COLUMNS) return;
    const builder = this.inner.get(path) ?? new SheetBuilder(this.room, this.file);
    this.inner.set(path, builder);
    for (const item of items) {
      builder.put('', origin, item, depth);
      builder.endRow();
    }
  }

  private set(path: string, origin: Origin, key: CellKey): void {
    let column = this.columns.get(path);
    if (!column) {
      if (key === BLANK || this.file.columns++ >= MOST_COLUMNS) return;
      column = { ...origin, keys: new Int32Array() };
      this.columns.set(path, column);
      this.room.cells -= this.row;
    }
    if (this.row >= column.keys.length) column.keys = resized(column.keys, 2 * this.row + 16);
    column.keys[this.row] = key;
  }
}

function resized(keys: Int32Array, length: number): Int32Array {
  const copy = new Int32Array(length);
  copy.set(keys.subarray(0, length));
  return copy;
}
