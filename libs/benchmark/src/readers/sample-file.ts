import {
  idOf,
  type NamedColumns,
  ROW_FORMS,
  type SampleFile,
  type TaskManifest,
} from '../model/index.js';

type Row = Record<string, unknown>;

/** Whether a value needs no quoting in any format. */
export const isPlain = (value: unknown): boolean =>
  typeof value === 'number' ||
  (typeof value === 'string' && /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(value));

/** TSV where every cell is plain, and otherwise a JSON array. */
export function sampleTable(rows: Row[]): SampleFile {
  if (!rows.every((row) => Object.values(row).every(isPlain))) {
    return {
      extension: 'json',
      text: `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`,
    };
  }
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];
  return { extension: 'tsv', text: lines.map((cells) => `${cells.join('\t')}\n`).join('') };
}

/** A row for each of the task's ids. */
export const sampleRows = ({ size, ids }: TaskManifest, cells: (row: number) => Row): SampleFile =>
  sampleTable(
    Array.from({ length: size }, (_, row) => ({
      ...(ids ? { id: ids[row] } : { index: row }),
      ...cells(row),
    })),
  );

/** Lets `predictions` name the columns of a type with one value an example. */
export const namedRows = (
  placeholder: (task: TaskManifest, row: number) => unknown,
): NamedColumns => ({
  forms: ROW_FORMS,
  placeholders: (task) =>
    Array.from({ length: task.size }, (_, row) => ({
      id: idOf(task, row),
      label: placeholder(task, row),
    })),
});
