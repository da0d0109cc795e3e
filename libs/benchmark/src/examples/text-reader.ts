import type { Example, Limits, Problem, Source, TaskExamples } from '@holdout/formats';
import type { TaskDefinition } from '../definition/definition.js';
import type { TaskManifest } from '../test-set/manifest.js';

/** An example as a file has it. */
export type TextRow = Omit<Example, 'id'> & { id?: string };

export interface TextRequest {
  task: TaskDefinition;
  manifest: TaskManifest;
  /** Each row's place in the gold file, where that differs from the manifest's order. */
  fileRows?: number[];
  gold: Source[];
  inputs?: Source;
  limits: Limits;
  warnings: Problem[];
}

/** Visits the rows of a train or validation split, with null for each that is skipped. */
export type SplitReader = (
  sources: Source[],
  visit: (row: TextRow | null) => void,
  warnings: Problem[],
) => Promise<void>;

export interface TaskText extends Pick<TaskExamples, 'fieldNames' | 'labelKind'> {
  /** Whatever the definition says. */
  symmetric?: true;
  textIsGold?: boolean;
  /** Every row, in the manifest's order. */
  test: TextRow[];
  readSplit: SplitReader;
}

/** `text` and `time` are keys of `columns`. Every type with text takes `train` and `validation`. */
export type AuditKey = 'inputs' | 'text' | 'time' | 'symmetric' | 'dateOrder';

/** How a type's files give their text to an audit. No message quotes a cell. */
export interface TextReader {
  keys: readonly AuditKey[];
  /** What to do where `read` finds no fields. */
  advice?: string;
  read(request: TextRequest): Promise<TaskText>;
}

/** For a split whose files each hold examples of their own. */
export const fileByFile =
  (
    read: (source: Source, visit: Parameters<SplitReader>[1], warnings: Problem[]) => Promise<void>,
  ): SplitReader =>
  async (sources, visit, warnings) => {
    for (const source of sources) await read(source, visit, warnings);
  };
