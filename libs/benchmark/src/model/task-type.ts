import type { ColumnName, Problem } from '@holdout/formats';
import type { AnyMetric, Blocks, DataKind, Output, RowTally } from '@holdout/metrics';
import type { z } from 'zod';
import type { Governed } from '@holdout/rules';
import type { MetricSpec, TaskRules } from './definition.js';
import type { FileNaming } from './file-naming.js';
import type { Finding, ScoredTask } from './findings.js';
import type { TaskManifest } from './manifest.js';
import type { Measured, MeasureRequest } from './measure.js';
import type { Placeholder, Role } from './named-format.js';
import type { GoldRequest, PredictionRequest } from './requests.js';
import type { Breakdown } from './result.js';
import type { SliceCells } from './slices.js';
import type { TextReader } from './text-reader.js';
import type { Report, WrittenTask } from './written-definition.js';

/** The rules that only some task types have. */
export type TypeRules = Pick<
  TaskRules,
  'labels' | 'labelAliases' | 'positive' | 'range' | 'program' | 'rows'
>;

/** What results and boards need to know of a metric, whoever computes it. */
export interface MetricFacts extends Pick<
  AnyMetric,
  'direction' | 'range' | 'proportion' | 'squaresErrors' | 'signature' | 'undefinedWhen'
> {
  scale: number;
}

/** The metrics of a type that takes none of Holdout's. */
export interface OwnMetrics {
  /** What to tell an organiser who lists none. */
  advice: string;
  /** Checks what the definition gives beside a metric's id and name, and returns its options. */
  resolve(given: Record<string, unknown>, report: Report): MetricSpec['options'] | undefined;
  /** `inputs` are the manifest's, and are absent until the gold is read. */
  describe(spec: MetricSpec, inputs: unknown): MetricFacts;
}

export interface ImportedGold<Gold> extends Pick<TaskManifest, 'size' | 'ids' | 'inputs'> {
  gold: Gold;
  /** The id of each row's cluster, in the manifest's order. Required where `columns.cluster` is set. */
  clusters?: string[];
  /** Each row's cells in `columns.slices`, in the manifest's order. `sliceReader` finds them. */
  slices?: SliceCells[];
  warnings: Problem[];
}

export interface CheckedRun<Predictions> {
  predictions: Predictions;
  /** A hash that is equal for two runs with the same predictions. */
  fingerprint: string;
  /** The column that was read, if the file has columns. */
  column?: ColumnName;
  warnings: Problem[];
  /** Warnings that only the gold can settle. A dry run gives them as they are; scoring leaves them to `findings`. */
  doubts?: Problem[];
}

/** What a model wrote, by the log of an evaluation tool. */
export interface LoggedRun {
  /** For each row in the manifest's order, an output for each time that the model was asked. A failed request gives ''. */
  outputs: Output[][];
  warnings: Problem[];
}

/** A task's rows, in the manifest's order, in a form that two test sets can be compared in. */
export interface Examples {
  /** Each row's gold as text, which is equal for equal gold. */
  labels: string[];
  /** A name for each row, for types whose manifest has no ids to identify them. */
  names?: string[];
  /** Each row's place in the gold file, where that differs. */
  fileRows?: number[];
}

export interface BreakdownScope {
  /** The caller holds the labels, so the tables may have figures that no board may show. */
  offline: boolean;
  /** Whether a row, numbered in the manifest's order, is scored. */
  isKept: (row: number) => boolean;
}

export interface SampleFile {
  /** The file's own name, if the task needs one. It then goes in a folder named after the task. */
  name?: string;
  extension: string;
  text: string;
}

/** What a task type supplies so that its tasks can have `predictions`. */
export interface NamedColumns {
  /** Each set of columns that a format may name. */
  forms: Role[][];
  placeholders(task: TaskManifest): Placeholder[];
}

/**
 * Everything that is particular to one kind of task. `Gold` must be plain JSON, since the test set
 * stores it. Only the type looks inside `Gold` and `Predictions`. Its readers throw `InputError`.
 */
export interface TaskType<Gold = unknown, Predictions = unknown> {
  /** The kind of data that the type's metrics take. A type with `ownMetrics` has none. */
  takes?: DataKind;
  ownMetrics?: OwnMetrics;
  /** The ids of the metrics that fit. By default all that take that kind of data do. */
  metrics?: readonly string[];
  /** The predictions cannot be verified, so results are marked as self-reported. */
  selfReported?: true;
  /** The schema of the task's `options` key, with defaults. A type's own settings go here. */
  options?: z.ZodObject;
  /** Those of `options` that each metric takes as its own, unless it gives another value. */
  metricOptions?: readonly string[];
  /** Those of `options` that change a score before a metric sees the data. Signatures name any that is set. */
  signedOptions?: readonly string[];
  /** The keys of a task that this type takes. A key that only other types list is refused. */
  keys: readonly (keyof WrittenTask)[];
  /** How many files `gold` may list; one by default. */
  goldFiles?: number;
  naming?: FileNaming;
  /** Absent if the predictions are no table, so that `predictions` has no columns to name. */
  namedColumns?: NamedColumns;
  /** Reads the examples' text for a leakage audit. Absent if they have none. */
  text?: TextReader;
  /** Checks the type's `keys`. If it returns nothing, the task is dropped without further checks. */
  resolveRules?(
    entry: WrittenTask,
    preset: WrittenTask | undefined,
    report: Report,
  ): TypeRules | undefined;
  /** Refuses a feedback policy that the task cannot follow. `report` takes paths within the phase. */
  checkPolicy?(task: TaskRules, phase: Governed, report: Report): void;
  /** Defaults for a metric's options that depend on the rules. */
  metricDefaults?(rules: TypeRules, id: string): Record<string, unknown>;
  /** Throws a `MetricError` if the metric's options do not fit the rules. */
  checkMetric?(rules: TypeRules, metric: AnyMetric): void;
  /** Messages from this reach responses and logs, so they must quote nothing from the file. */
  readGold(request: GoldRequest): Promise<ImportedGold<Gold>>;
  /**
   * How many rows, lines or listed values a file of predictions has, if not one for each example. A
   * file with far more is refused unread. With `Infinity`, a file may be of any size.
   */
  rowsOfRun?(task: TaskManifest): number;
  readPredictions(request: PredictionRequest): Promise<CheckedRun<Predictions>>;
  /** Takes a run from a log. Such a type's `naming` is `LOG_NAMING`. Any other type refuses logs. */
  fromLog?(logged: LoggedRun, request: PredictionRequest): CheckedRun<Predictions>;
  /** Prepares a metric on the gold, once, and returns a function that scores any run. */
  prepare?(task: TaskManifest, gold: Gold, metric: AnyMetric): Scorer<Predictions>;
  /** In place of `prepare`, scores all of a task's `ownMetrics` at once. An `InputError` rejects the runs. */
  measure?(request: MeasureRequest<Gold, Predictions>): Promise<Measured>;
  /**
   * For each of the task's rows, the cluster that it is resampled with, as a number from 0, or -1
   * if the row is left out of scoring. By default each row stands alone. Where `readGold` gave
   * `clusters`, those replace the numbers.
   */
  units?(task: TaskManifest, gold: Gold): ArrayLike<number>;
  examples(task: TaskManifest, gold: Gold): Examples;
  /** The gold's files, if the type keeps them whole and cannot tell which hold labels. */
  keptFiles?(gold: Gold): { path: string; bytes: Uint8Array }[];
  /**
   * The gold with a blank for each row that is not kept, to score one side of a split. A type needs
   * it if `prepare` or `findings` would let a row that `blocks` leaves out have any effect.
   */
  restrict?(gold: Gold, isKept: (row: number) => boolean): Gold;
  /** A run's prediction for each row. A type needs it if its fingerprint varies with a file's layout. */
  predicted?(gold: Gold, predictions: Predictions): Int32Array | unknown[];
  /** Makes a valid file of placeholder predictions. */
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

/** `blocks` gives each row's resampling block, in the manifest's order, and -1 where `units` does. */
export type Scorer<Predictions = unknown> = (predictions: Predictions, blocks: Blocks) => RowTally;
