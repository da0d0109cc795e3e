/** Which tasks read their own columns of one submitted file, and what such a file is called. */
import type { TaskRules } from './definition.js';
import { columnIdentity } from './named-format.js';

type Listing = Pick<TaskRules, 'name' | 'files' | 'predictions'>;

/** An entry of `files`, without the prefix and suffix that never matter. */
export const bareFileName = (entry: string): string =>
  entry.replace(/\.gz$/i, '').replace(/^(\.|\*\*)\//, '');

export const listsFile = ({ files }: Listing, entry: string): boolean =>
  files.some((own) => bareFileName(own).toLowerCase() === bareFileName(entry).toLowerCase());

/** The tasks that list a name in `files` that this one lists, and this one too. */
export const sharersOf = <Task extends Listing>(task: Task, tasks: Task[]): Task[] =>
  tasks.filter(
    (other) => other.name === task.name || task.files.some((entry) => listsFile(other, entry)),
  );

/** Whether each task names a column of its own. A name and a position could mean the same one. */
export function haveOwnColumns(tasks: Listing[]): boolean {
  const labels = tasks.flatMap(({ predictions }) => predictions?.label ?? []);
  return (
    new Set(labels.map(columnIdentity)).size === tasks.length &&
    labels.every((label) => typeof label === typeof labels[0])
  );
}

/** A name for the task's file, in messages and samples: of its `files`, the one that most tasks list. */
export function exampleFileName(task: Listing, tasks: Listing[]): string {
  if (!task.predictions || task.files.length === 0) return `${task.name}.tsv`;
  const count = (entry: string): number => tasks.filter((one) => listsFile(one, entry)).length;
  const [entry] = task.files.toSorted((a, b) => count(b) - count(a));
  return bareFileName(entry)
    .replace(/\*{2,}\//g, '')
    .replace(/\.\*+$/, '.tsv')
    .replace(/\*+/g, 'sample')
    .replaceAll('?', 'x');
}
