import type { Limits, Problem, Source } from '@holdout/formats';
import type { AnyMetric, Blocks, DataKind, Tally } from '@holdout/metrics';
import type { z } from 'zod';
import type { TaskDefinition, TaskRules } from '../definition/definition.js';
import type { WrittenTask } from '../definition/schema.js';
import type { Report } from '../definition/yaml-source.js';
import type { TextReader } from '../examples/text-reader.js';
import type { Finding, ScoredTask } from '../findings/finding.js';
import type { Breakdown } from '../submission/result.js';
import type { Manifest, TaskManifest } from '../test-set/manifest.js';

/** The rules that only some task types have. */
export type TypeRules = Pick<TaskRules, 'labels' | 'labelAliases' | 'range'>;

export interface ImportedGold<Gold> extends Pick<TaskManifest, 'size' | 'ids' | 'inputs'> {
  gold: Gold;
  /** The id of each row's cluster, in the manifest's order. Required where `columns.cluster` is set. */
  clusters?: string[];
  warnings: Problem[];
}

export interface CheckedPredictions<Predictions> {
  predictions: Predictions;
  /** Equal for two runs that predict the same. */
  fingerprint: string;
  warnings: Problem[];
}

/** A task's rows, in the manifest's order, in a form that two test sets can be compared in. */
export interface Examples {
  /** Equal for two rows with the same gold. */
  labels: string[];
  /** What tells a row from the others, where the manifest's ids do not. */
  names?: string[];
  /** Each row's place in the gold file, where that differs. */
  fileRows?: number[];
}

export interface BreakdownScope {
  /** Allows figures that no board may show. */
  offline: boolean;
  /** Whether a row, in the manifest's order, counts. */
  isKept: (row: number) => boolean;
}

export interface SampleFile {
  extension: string;
  text: string;
}

/**
 * All that is known of one kind of task. `Gold` is plain JSON, since it is stored in the test set;
 * nothing else looks inside it or inside `Predictions`. The readers throw `InputError`.
 */
export interface TaskType<Gold = unknown, Predictions = unknown> {
  /** The metrics that take this kind of data fit the type. */
  takes: DataKind;
  /** Their ids, if not all of them do. */
  metrics?: readonly string[];
  /** Nothing in its predictions can be verified, so results are marked. */
  selfReported?: true;
  /** What the task's `options` key may hold, with defaults. The result is the task's `options`. */
  options?: z.ZodObject;
  /** The keys of a task that this type has and others may lack. */
  keys: readonly (keyof WrittenTask)[];
  /** How many files `gold` may list. */
  goldFiles: number;
  /** Reads the examples' text for a leakage audit. Absent if they have none. */
  text?: TextReader;
  /** Checks those keys. If it returns nothing, the task's metrics go unchecked. */
  resolveRules?(
    entry: WrittenTask,
    preset: WrittenTask | undefined,
    report: Report,
  ): TypeRules | undefined;
  /** Throws a `MetricError` if the metric's options do not fit the rules. */
  checkMetric?(rules: TypeRules, metric: AnyMetric): void;
  /** Its messages travel in responses and logs, so they quote nothing from the file. */
  readGold(task: TaskDefinition, sources: Source[], limits: Limits): Promise<ImportedGold<Gold>>;
  /** Sees no gold, so no message can depend on it. `companions` are further files of the same run. */
  readPredictions(
    task: TaskManifest,
    source: Source,
    manifest: Manifest,
    limits: Limits,
    companions: Source[],
  ): Promise<CheckedPredictions<Predictions>>;
  /** Does once what every run needs of the gold. */
  prepare(task: TaskManifest, gold: Gold, metric: AnyMetric): Scorer<Predictions>;
  /**
   * For each of the task's rows, the cluster that it is resampled with, as a number from 0, or -1
   * if the row is left out of scoring. By default each row stands alone. Where `readGold` gave
   * `clusters`, those replace the numbers.
   */
  units?(task: TaskManifest, gold: Gold): ArrayLike<number>;
  examples(task: TaskManifest, gold: Gold): Examples;
  /**
   * The gold with a blank for each row that is not kept, to score one side of a split. A type needs
   * it if `prepare` or `findings` would let a row that `blocks` leaves out have any effect.
   */
  restrict?(gold: Gold, isKept: (row: number) => boolean): Gold;
  /** What a run predicts for each row. A type needs it if its fingerprints vary with a file's layout. */
  predicted?(gold: Gold, predictions: Predictions): Int32Array | unknown[];
  /** A valid file of placeholders. */
  sample(task: TaskManifest): SampleFile;
  /** Tables that explain one run's score. */
  breakdown?(
    task: TaskManifest,
    gold: Gold,
    predictions: Predictions,
    scope: BreakdownScope,
  ): Breakdown[];
  /** Warnings on the result of all seeds together, beyond those that every type gets. */
  findings?(scored: ScoredTask<Predictions>, gold: Gold): Finding[];
}

/** `blocks` deals the task's rows, in the manifest's order, and has -1 wherever `units` has. */
export type Scorer<Predictions = unknown> = (predictions: Predictions, blocks?: Blocks) => Tally;
