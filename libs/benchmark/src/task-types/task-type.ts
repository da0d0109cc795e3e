import type { Limits, Problem, Source } from '@holdout/formats';
import type { AnyMetric, DataKind, Tally } from '@holdout/metrics';
import type { TaskDefinition, TaskRules } from '../definition/definition.js';
import type { WrittenTask } from '../definition/schema.js';
import type { Report } from '../definition/yaml-source.js';
import type { Manifest, TaskManifest } from '../test-set/manifest.js';

/** The rules that only some task types have. */
export type TypeRules = Pick<TaskRules, 'labels' | 'labelAliases' | 'range'>;

export interface ImportedGold<Gold> extends Pick<TaskManifest, 'size' | 'ids'> {
  gold: Gold;
  warnings: Problem[];
}

export interface CheckedPredictions<Predictions> {
  predictions: Predictions;
  /** Equal for two runs that predict the same. */
  fingerprint: string;
  warnings: Problem[];
}

/**
 * All that is known of one kind of task. `Gold` is plain JSON, since it is stored in the test set;
 * nothing else looks inside it or inside `Predictions`. The readers throw `InputError`.
 */
export interface TaskType<Gold = unknown, Predictions = unknown> {
  /** The metrics that take this kind of data fit the type. */
  takes: DataKind;
  /** The keys of a task that this type has and others may lack. */
  keys: readonly (keyof WrittenTask)[];
  /** How many files `gold` may list. */
  goldFiles: number;
  /** Checks those keys. Without rules, the task's metrics go unchecked. */
  resolveRules(
    entry: WrittenTask,
    preset: WrittenTask | undefined,
    report: Report,
  ): TypeRules | undefined;
  /** Throws a `MetricError` if the metric's options do not fit the rules. */
  checkMetric?(rules: TypeRules, metric: AnyMetric): void;
  /** Its messages travel in responses and logs, so they quote nothing from the file. */
  readGold(task: TaskDefinition, sources: Source[], limits: Limits): Promise<ImportedGold<Gold>>;
  /** Sees no gold, so no message can depend on it. */
  readPredictions(
    task: TaskManifest,
    source: Source,
    manifest: Manifest,
    limits: Limits,
  ): Promise<CheckedPredictions<Predictions>>;
  /** Does once what every run needs of the gold. */
  prepare(task: TaskManifest, gold: Gold, metric: AnyMetric): Scorer<Predictions>;
}

export type Scorer<Predictions = unknown> = (predictions: Predictions) => Tally;
