/** What the readers of a task type are given. */
import type { Limits, Source } from '@holdout/formats';
import type { ChosenColumn } from './column-choice.js';
import type { GoldFiles, PhaseDefinition, TaskDefinition } from './definition.js';
import type { Manifest, TaskManifest } from './manifest.js';

export interface GoldRequest {
  task: TaskDefinition;
  /** The first of `sources`, which for most types is the only one. */
  source: Source;
  sources: Source[];
  limits: Limits;
  /** Given when a test set is imported, for a type that reads more than its gold. */
  context?: {
    phase: PhaseDefinition;
    open: (path: string) => Source;
    /** A key that a server keeps for the benchmark. Offline there is none. */
    secret?: Uint8Array;
  };
}

/** One run's files for one task. It holds no gold, so no message can depend on the labels. */
export interface PredictionRequest {
  task: TaskManifest;
  source: Source;
  /** Further files of the same run: see `FileNaming`. */
  companions: Source[];
  /** With `takesFolder`, the paths of `source` and `companions` in the run's folder. */
  paths?: string[];
  column?: ChosenColumn;
  manifest: Manifest;
  limits: Limits;
}

/** The request with other settings for the gold file, such as its `columns`. */
export function withGold(request: GoldRequest, changes: Partial<GoldFiles>): GoldRequest {
  const { task } = request;
  return { ...request, task: { ...task, gold: { ...task.gold, ...changes } } };
}
