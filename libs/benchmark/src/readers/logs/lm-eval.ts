/** lm-evaluation-harness's `samples_<task>_<time>.jsonl`. */
import { isDeepStrictEqual } from 'node:util';
import { type Limits, parseNumber } from '@holdout/formats';
import type { Output } from '@holdout/metrics';
import type { LoadedFile } from '../files.js';
import {
  idFieldsOf,
  isKey,
  listAt,
  type Log,
  type LogEntry,
  recordsOf,
  refuseLog,
  valueAt,
} from './entries.js';
import { partOfLog } from './file-names.js';

export const ONLY_RESULTS =
  "This file has the harness's own scores, but not the model's answers. Run it with " +
  '`--log_samples`, and send the `samples_*.jsonl` files or their folder.';

export function readLmEval(file: LoadedFile, limits: Limits): Log {
  const entries = new Map<string, LogEntry>();
  for (const { value: row, line } of recordsOf(file, limits)) {
    if (valueAt(row, 'results') !== undefined && valueAt(row, 'doc_id') === undefined) {
      refuseLog(file.name, ONLY_RESULTS);
    }
    const key = valueAt(row, 'doc_id');
    const output = outputOf(row);
    if (!isKey(key) || output === undefined) {
      const message =
        'This row needs a `doc_id`, and in `resps` a generated text or a log-likelihood for each ' +
        'of two or more choices. Send the file as the harness wrote it.';
      refuseLog(file.name, message, line);
    }
    const ids = idFieldsOf(valueAt(row, 'doc'));
    const entry = { key: String(key), ids, outputs: [output], failures: 0 };
    // A document has a row for each filter, and all have the same response.
    if (!isDeepStrictEqual(entries.get(entry.key) ?? entry, entry)) {
      const message =
        'An earlier row has the same `doc_id`, with another document or response, so this file ' +
        'holds several runs or subjects. Send each file as the harness wrote it.';
      refuseLog(file.name, message, line);
    }
    entries.set(entry.key, entry);
  }
  const taskName = partOfLog(file.name)?.part;
  return { file: file.name, entries: [...entries.values()], positions: { from: 0 }, taskName };
}

/** `resps` has a list for each request. Of repeats the first counts, as it does in the harness. */
function outputOf(row: unknown): Output | undefined {
  const responses = listAt(row, 'resps').map((repeats) => listAt(repeats).at(0));
  if (responses.length === 1) return typeof responses[0] === 'string' ? responses[0] : undefined;
  const choices = withoutUnconditional(row, responses).map((pair) =>
    logLikelihoodOf(listAt(pair)[0]),
  );
  return choices.length < 2 || choices.some(Number.isNaN) ? undefined : choices;
}

/** For `acc_mutual_info`, the harness asks for each choice again, with no question before it. */
function withoutUnconditional(row: unknown, responses: unknown[]): unknown[] {
  const promptOf = (at: number): unknown => valueAt(row, 'arguments', `gen_args_${at}`, 'arg_0');
  const half = responses.length / 2;
  return promptOf(half) === '' && promptOf(0) !== '' ? responses.slice(0, half) : responses;
}

function logLikelihoodOf(value: unknown): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  return value === '-inf' ? -Infinity : parseNumber(value);
}
