/** The sample files of tasks that have `predictions`, in the format that they name. */
import { columnKey, type Problem, quote } from '@holdout/formats';
import {
  columnIdentity,
  columnsOf,
  exampleFileName,
  groupBy,
  keyColumnsOf,
  listsFile,
  type Placeholder,
  type Role,
  type TaskManifest,
} from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { formatOf, type SampleContent } from './sample-bytes.js';

export interface NamedFile {
  path: string;
  /** The tasks that read it. */
  tasks: TaskManifest[];
  /** The tasks with a program that list it too. */
  programs: TaskManifest[];
}

interface SampleColumn {
  name: string;
  cell: (key: string) => unknown;
}

export function namedFiles(tasks: TaskManifest[]): NamedFile[] {
  const named = tasks.filter(({ predictions }) => predictions);
  const files = named.map((task) => ({ path: exampleFileName(task, tasks), task }));
  return groupBy(files, ({ path }) => path.toLowerCase()).map((same) => ({
    path: same[0].path,
    tasks: same.map(({ task }) => task),
    programs: tasks.filter((task) => task.program && listsFile(task, same[0].path)),
  }));
}

/** A task's placeholders, by the cells that identify a row, or by position where there are none. */
function rowsOf(task: TaskManifest): Map<string, Placeholder> {
  const roles = keyColumnsOf(task.predictions ?? {}).map(([role]) => role);
  const keyOf = (row: Placeholder, at: number): string =>
    JSON.stringify(roles.length > 0 ? roles.map((role) => row[role]) : at);
  const rows = typeOf(task).namedColumns?.placeholders(task) ?? [];
  return new Map(rows.map((row, at) => [keyOf(row, at), row]));
}

/** A row that one task needs would be unknown to another, so no file could be valid for both. */
export function checkSameRows({ path, tasks: [first, ...others] }: NamedFile): Problem[] {
  if (others.length === 0) return [];
  const keys = rowsOf(first);
  return others.flatMap((task) => {
    const own = [...rowsOf(task).keys()];
    if (own.length === keys.size && own.every((key) => keys.has(key))) return [];
    const message =
      `${first.name} and ${task.name} both read ${quote(path)}, but their gold has different ` +
      'examples. Give them the same ids, or each a name of its own in `files`.';
    return { code: 'different-examples', message };
  });
}

/** The name's extension picks the format. Text that is neither CSV nor JSON gets tabs. */
export function namedSample(file: NamedFile): SampleContent {
  const { path, tasks } = file;
  const columns = layOut(file);
  const names = columns.map(({ name }) => name);
  const rows = [...rowsOf(tasks[0]).keys()].map((key) => columns.map(({ cell }) => cell(key)));
  const hasHeader = tasks[0].predictions?.header !== false;
  const format = formatOf(path);

  if (['json', 'jsonl', 'ndjson'].includes(format)) {
    // Not an object, which would put the keys that are numbers first.
    const member = (cell: unknown, at: number): string =>
      `${JSON.stringify(names[at])}:${JSON.stringify(cell)}`;
    const lines = rows.map((row) =>
      hasHeader ? `{${row.map(member).join(',')}}` : JSON.stringify(row),
    );
    return { text: format === 'json' ? `[\n${lines.join(',\n')}\n]\n` : `${lines.join('\n')}\n` };
  }
  const delimiter = format === 'csv' ? ',' : '\t';
  const lines = [...(hasHeader ? [names] : []), ...rows];
  const text = lines.map((cells) => `${cells.map(delimited).join(delimiter)}\n`).join('');
  // The rows of a program's file are cut out as text, so it cannot be binary.
  if (file.programs.some((task) => task.rows)) return { text };
  return { text, table: { names, rows, hasHeader } };
}

function delimited(cell: unknown): string {
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Puts each column with a position in its place, and those with names in the places that are left. */
function layOut({ tasks, programs }: NamedFile): SampleColumn[] {
  const wanted = tasks.flatMap((task) => {
    const rows = rowsOf(task);
    return columnsOf({ label: 'prediction', ...task.predictions }).map(([role, column]) => ({
      column,
      name: typeof column === 'string' ? column : nameOf(role, task, tasks),
      cell: (key: string) => rows.get(key)?.[role],
    }));
  });
  const firstRows = rowsOf(tasks[0]);
  const idIn = (key: string): unknown => firstRows.get(key)?.id;
  const programIds = programs.flatMap(({ rows }) =>
    rows ? { column: rows.id, name: typeof rows.id === 'string' ? rows.id : 'id', cell: idIn } : [],
  );
  const distinct = groupBy([...wanted, ...programIds], ({ column }) =>
    JSON.stringify(columnIdentity(column)),
  ).map(([first]) => first);
  const named = distinct.filter(({ column }) => typeof column === 'string');
  const positions = distinct.flatMap(({ column }) =>
    typeof column === 'number' ? column + 1 : [],
  );
  const isTaken = (name: string): boolean =>
    named.some((other) => columnKey(other.name) === columnKey(name));
  const unplaced = [...named];
  // If the format names no ids, a spare column holds them, or the sample would draw a warning.
  const hasIds = keyColumnsOf(tasks[0].predictions ?? {}).length > 0;
  return Array.from({ length: Math.max(distinct.length, ...positions) }, (_, at) => {
    const filler = { name: `column${at}`, cell: (key: string) => (hasIds ? 'unused' : idIn(key)) };
    const placed = distinct.find(({ column }) => column === at);
    if (!placed) return unplaced.shift() ?? filler;
    return isTaken(placed.name) ? { ...placed, name: filler.name } : placed;
  });
}

/** A header's name for a column that is read by its position. */
function nameOf(role: Role, task: TaskManifest, tasks: TaskManifest[]): string {
  if (role !== 'label') return role;
  return tasks.length > 1 ? task.name : 'prediction';
}
