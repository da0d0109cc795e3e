/** What is taken from a log. Its gold, its own extraction and its scores have no place here. */
import {
  columnKey,
  InputError,
  isJsonObject,
  type JsonLine,
  type Limits,
  readPythonJson,
} from '@holdout/formats';
import type { Output } from '@holdout/metrics';
import type { LoadedFile } from '../files.js';

/** One example of a log. */
export interface LogEntry {
  /** What the tool calls the example. It may be a mere position. */
  key: string;
  /** The example's own fields that are named as ids. */
  ids: Map<string, string>;
  /** One for each time that the model was asked. */
  outputs: Output[];
  /** How many of those requests failed. */
  failures: number;
}

export interface Log {
  file: string;
  entries: LogEntry[];
  /** Set if the keys are, or may be, positions in the data set that the tool loaded. */
  positions?: { from: 0 | 1; areShuffled?: boolean };
  /** The harness's name for the task, which ends in the subject if it has one. */
  taskName?: string;
}

/** The field in which a task written by `--for` gives each example's id. */
export const OWN_ID = 'holdout_id';

const ID_FIELD = /^(index|idx|(holdout|q|question|example|sample|problem|item|uu?)?id)$/;

export function idFieldsOf(example: unknown): Map<string, string> {
  const fields = Object.entries(isJsonObject(example) ? example : {});
  return new Map(
    fields.flatMap(([name, value]) =>
      ID_FIELD.test(columnKey(name)) && isKey(value) ? [[name, String(value)] as const] : [],
    ),
  );
}

export const isKey = (value: unknown): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

/** The value at the end of a path of keys and positions, if there is one. */
export const valueAt = (value: unknown, ...path: (string | number)[]): unknown =>
  path.reduce<unknown>(
    (within, key) =>
      typeof within === 'object' && within !== null
        ? (within as Record<string, unknown>)[key]
        : undefined,
    value,
  );

export const listAt = (value: unknown, ...path: (string | number)[]): unknown[] => {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
};

/** A file's records, whether they stand one on each line or in one array. */
export function* recordsOf({ name, bytes }: LoadedFile, limits: Limits): Generator<JsonLine> {
  for (const { value, line } of readPythonJson(bytes, name, limits)) {
    for (const record of Array.isArray(value) ? value : [value]) yield { value: record, line };
  }
}

/** A message's text. Of a list of parts, reasoning and images are no part of the answer. */
export function textOfContent(content: unknown): string | undefined {
  if (content === null || content === undefined) return '';
  if (!Array.isArray(content)) return typeof content === 'string' ? content : undefined;
  return content
    .filter((part) => ['text', 'output_text'].includes(String(valueAt(part, 'type'))))
    .map((part) => valueAt(part, 'text'))
    .filter((text) => typeof text === 'string')
    .join('\n');
}

export function refuseLog(file: string, message: string, line?: number): never {
  throw new InputError({ code: 'bad-log', file, ...(line !== undefined && { line }), message });
}
