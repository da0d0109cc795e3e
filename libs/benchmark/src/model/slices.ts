/** A slice is the rows of a task that have one value in one of its `columns.slices`. */
export interface SliceName {
  task: string;
  column: string;
  value: string;
}

/** The rows of a slice that are scored. They are as secret as the labels. */
export interface SliceRows extends Omit<SliceName, 'task'> {
  /** Places in the manifest, rising. */
  rows: Int32Array;
  /** The cluster of each of `rows`. */
  units: Int32Array;
}

/** A column of the gold file, or a key of its JSON, whose values name slices. */
export interface SliceColumn {
  /** Its key in results. */
  name: string;
  /** A header name, or a position from 0. */
  column: string | number;
  /** What stands between the values of a cell that has several. */
  separator?: string;
  /** The rows that have any value form one more slice. */
  any?: boolean;
  /** A preset's column, which a gold file need not have. */
  optional?: true;
}

/** One example's cell in each slice column. It is undefined where the file lacks the column. */
export type SliceCells = (string | undefined)[];

/** Stands in a task's place where scores are stored. No task's name has a slash. */
export const sliceKey = (task: string, column: string, value: string): string =>
  `${task}/${JSON.stringify([column, value])}`;

/** The parts of a `sliceKey`, or undefined for a task's name. */
export function parseSliceKey(key: string): SliceName | undefined {
  const slash = key.indexOf('/');
  if (slash < 0) return undefined;
  const [column, value] = JSON.parse(key.slice(slash + 1)) as [string, string];
  return { task: key.slice(0, slash), column, value };
}
