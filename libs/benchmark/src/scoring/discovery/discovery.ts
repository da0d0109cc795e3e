import type { Problem, Source } from '@holdout/formats';
import { type FileNaming, haveOwnColumns, type NamedFormat } from '../../model/index.js';
import { TASK_TYPES } from '../../task-types/registry.js';

/** How a task's prediction files may be named. */
export interface TaskFiles {
  name: string;
  /** The task's type, which may have file names of its own. */
  type?: string;
  /** Other names of the task. Case and punctuation never matter. */
  aliases: string[];
  /** File names that mean this task; `*` and `?` are wildcards, and a `/` brings in folders. */
  files: string[];
  /** Tasks that each name a column of their own can read the same file. */
  predictions?: NamedFormat;
  /** A submission may leave the task out, though not for some seeds only. */
  optional: boolean;
  /** Set if a task that takes a folder has its rows in one file of it. */
  rows?: object;
}

export interface RunSources {
  source: Source;
  /** Further files of the same run, such as no-answer odds. */
  companions: Source[];
  /** For a task that takes a folder, the paths of `source` and `companions` in it. */
  paths?: string[];
}

export interface RunFile extends RunSources {
  task: string;
  seed: string;
  /** The same run's files for another split. Only their ids show which of the two to score. */
  otherSplit?: RunSources;
}

/** Which file is which task and seed. With no problems, each task found has one file per seed. */
export interface Discovery {
  /** The seeds' names, in natural order. */
  seeds: string[];
  /** Sorted by task, then by seed. */
  files: RunFile[];
  /** The names of the files that hold no predictions. */
  ignored: string[];
  problems: Problem[];
}

/** A client may be older than its server, so an unknown type is no error here. */
export const namingOf = ({ type = '' }: TaskFiles): FileNaming =>
  TASK_TYPES.get(type)?.naming ?? {};

/** Whether one file can serve all of these tasks. A task that takes a folder reads what it likes. */
export function canShareFile(tasks: TaskFiles[]): boolean {
  const readers = tasks.filter((task) => !namingOf(task).takesFolder);
  return tasks.length > 1 && readers.length > 0 && haveOwnColumns(readers);
}
