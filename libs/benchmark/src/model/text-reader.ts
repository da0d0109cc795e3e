import type { Example, Problem, Source, TaskExamples } from '@holdout/formats';
import type { TaskManifest } from './manifest.js';
import type { GoldRequest } from './requests.js';

/** An example as read from a file, which may have no ids. */
export type TextRow = Omit<Example, 'id'> & { id?: string };

export interface TextRequest extends GoldRequest {
  manifest: TaskManifest;
  /** Each row's place in the gold file, where that differs from the manifest's order. */
  fileRows?: number[];
  inputs?: Source;
  warnings: Problem[];
}

/** Visits the rows of a train or validation split, with null for each that is skipped. */
export type SplitReader = (
  sources: Source[],
  visit: (row: TextRow | null) => void,
  warnings: Problem[],
) => Promise<void>;

export interface TaskText extends Pick<TaskExamples, 'fieldNames' | 'labelKind'> {
  /** A pair's two fields can always be swapped, whatever the definition says. */
  symmetric?: true;
  textIsGold?: boolean;
  /** Every test example, in the manifest's order. */
  test: TextRow[];
  readSplit: SplitReader;
}

/** `text` and `time` are keys of `columns`. Every type with text takes `train` and `validation`. */
export type AuditKey = 'inputs' | 'text' | 'time' | 'symmetric' | 'dateOrder';

/** How a type's files give their text to an audit. No message quotes a cell. */
export interface TextReader {
  keys: readonly AuditKey[];
  /** What to tell the organiser if `read` finds no text. */
  advice?: string;
  read(request: TextRequest): Promise<TaskText>;
}

/** Reads a split one file after another, for files that each hold whole examples. */
export const fileByFile =
  (
    read: (source: Source, visit: Parameters<SplitReader>[1], warnings: Problem[]) => Promise<void>,
  ): SplitReader =>
  async (sources, visit, warnings) => {
    for (const source of sources) await read(source, visit, warnings);
  };
