/** The output file of OpenAI's Batch API, and its error file, which has the same form. */
import type { Limits } from '@holdout/formats';
import type { LoadedFile } from '../files.js';
import {
  isKey,
  listAt,
  type Log,
  type LogEntry,
  recordsOf,
  refuseLog,
  textOfContent,
  valueAt,
} from './entries.js';

export function readOpenAiBatch(file: LoadedFile, limits: Limits): Log {
  const entries: LogEntry[] = [];
  for (const { value: row, line } of recordsOf(file, limits)) {
    const key = valueAt(row, 'custom_id');
    const status = Number(valueAt(row, 'response', 'status_code') ?? 200);
    const hasFailed = Boolean(valueAt(row, 'error')) || status !== 200;
    const text = hasFailed ? '' : textOfBody(valueAt(row, 'response', 'body'));
    if (!isKey(key) || text === undefined) {
      const message =
        'This row needs a `custom_id`, and an `error` or the `response.body` of a request for ' +
        'text. Send the file as the Batch API gave it.';
      refuseLog(file.name, message, line);
    }
    entries.push({
      key: String(key),
      ids: new Map(),
      outputs: [text],
      failures: Number(hasFailed),
    });
  }
  return { file: file.name, entries };
}

/** Takes the bodies of `/v1/chat/completions`, `/v1/completions` and `/v1/responses`. */
function textOfBody(body: unknown): string | undefined {
  const choice = valueAt(body, 'choices', 0);
  if (choice)
    return textOfContent(valueAt(choice, 'message', 'content') ?? valueAt(choice, 'text'));
  if (!Array.isArray(valueAt(body, 'output'))) return undefined;
  const messages = listAt(body, 'output').filter((item) => valueAt(item, 'type') === 'message');
  return textOfContent(messages.flatMap((message) => listAt(message, 'content')));
}
