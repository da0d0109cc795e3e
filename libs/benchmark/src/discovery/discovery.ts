import type { Problem, Source } from '@holdout/formats';

/** How a task's prediction files may be named. */
export interface TaskFiles {
  name: string;
  /** Some types of task have file names of their own. */
  type?: string;
  /** Other names of the task. Case and punctuation never matter. */
  aliases: string[];
  /** File names that mean this task; `*` and `?` are wildcards, and a `/` brings in folders. */
  files: string[];
  /** A submission may leave the task out, though not for some seeds only. */
  optional: boolean;
}

export interface RunSources {
  source: Source;
  /** Further files of the same run, such as no-answer odds. */
  companions: Source[];
}

export interface RunFile extends RunSources {
  task: string;
  seed: string;
  /** What the same run wrote for another split. Only the ids can tell which of the two is due. */
  otherSplit?: RunSources;
}

/** Which file is which task and seed. With no problems, each task found has one file per seed. */
export interface Discovery {
  /** Names, in natural order. */
  seeds: string[];
  /** By task, then seed. */
  files: RunFile[];
  /** Names of the files that were taken for no predictions. */
  ignored: string[];
  problems: Problem[];
}
