import type { Problem, Source } from '@holdout/formats';

/** How a task's prediction files may be named. */
export interface TaskFiles {
  name: string;
  /** Other names of the task. Case and punctuation never matter. */
  aliases: string[];
  /** File names that mean this task; `*` and `?` are wildcards, and a `/` brings in folders. */
  files: string[];
  /** A submission may leave the task out, though not for some seeds only. */
  optional: boolean;
}

export interface RunFile {
  source: Source;
  task: string;
  seed: string;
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
