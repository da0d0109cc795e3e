type Files = Record<string, string | Uint8Array>;

/** A small invented task with one run, in one of the file formats that its type reads. */
export interface Sample {
  /** Unique within its type. */
  name: string;
  /** An entry of `tasks` in benchmark.yaml. */
  task: { name: string } & Record<string, unknown>;
  /** By the paths that `task` gives. */
  gold: Files;
  predictions: Files;
  /** The task's score as a board shows it, worked out by hand or by the reference scorer. */
  score: number;
}
