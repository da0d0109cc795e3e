/** How a type with `ownMetrics` is asked for scores. */
import type { Blocks, Plan, Tally } from '@holdout/metrics';
import type { Finding } from './findings.js';
import type { TaskManifest } from './manifest.js';
import type { ProgramLog, ProgramOptions } from './program.js';
import type { Run } from './result.js';

/** What all runs of programs for one submission share. */
export interface Programs extends ProgramOptions {
  logs: ProgramLog[];
  spentMilliseconds: number;
}

export interface MeasureRequest<Gold = unknown, Predictions = unknown> {
  task: TaskManifest;
  gold: Gold;
  runs: (Run & { predictions: Predictions })[];
  /** The rows to score are those that the plan has dealt to a block. */
  plan: Plan;
  /** The same rows, dealt to the few groups of a jackknife. */
  groups: Plan;
  /** Those rows in words, such as "the public rows". */
  rows: string;
  programs: Programs;
}

/** Each list has an item for each run. With neither list of tallies, the metric has no interval. */
export interface MeasuredMetric {
  /** Before `scale`. */
  values: number[];
  /** For the blocks of `plan`, which give the better interval. */
  byBlocks?: Tally[];
  /** For those of `groups`. Every entry with an interval has these, so paired tests use them. */
  byGroups?: Tally[];
}

export interface Measured {
  /** In the order of the task's metrics. */
  metrics: MeasuredMetric[];
  findings: Finding[];
  /** Scores the same runs on some of the rows. With `averageOver`, only these have tallies. */
  part(part: Part): Promise<MeasuredPart>;
}

/** Some of a task's rows, such as a slice. `of` in both kinds of blocks follows `rows`. */
export interface Part {
  rows: Int32Array;
  blocks: Blocks;
  groups: Blocks;
  /** The rows in words, for organisers' logs. */
  words: string;
  /** The task's score needs every metric of the part: no time limit applies, and a failure is an `InputError`. */
  required: boolean;
}

export interface MeasuredPart {
  /** Those that make up the task's score, or all if `required`. Absent if it could not be scored. */
  metrics?: MeasuredMetric[];
  findings: Finding[];
  /** Spends more time to give the metrics that lack them their tallies. */
  withIntervals?: () => Promise<MeasuredPart>;
}
