import { createHash } from 'node:crypto';
import { counted, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import type { Manifest, TaskManifest } from '../../test-set/manifest.js';
import { ID_NAMES } from '../rows/ids.js';
import { PREDICTION_NAMES } from '../rows/prediction-columns.js';
import { readRowPredictions } from '../rows/read-predictions.js';
import { recogniseSize } from '../rows/wrong-file.js';
import type { CheckedPredictions } from '../task-type.js';
import { findLookalike } from './lookalikes.js';
import { OUTPUT_NAMES } from './names.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
  type TextTable,
} from './open-texts.js';
import { warnOfPredictions } from './warnings.js';

export interface TextPredictions {
  texts: string[];
  /** The file had no ids, so the texts are in the gold file's order, not the manifest's. */
  byPosition: boolean;
}

type Reading = TextPredictions & { warnings: Problem[] };

export async function readTextPredictions(
  task: TaskManifest,
  source: Source,
  manifest: Manifest,
  limits: Limits,
): Promise<CheckedPredictions<TextPredictions>> {
  const file = await openTextFile(source);
  const lines = file.isNamedAsTable ? undefined : readSegments(file, limits);
  const headerNames = [...ID_NAMES, ...PREDICTION_NAMES, ...OUTPUT_NAMES];
  const table =
    !lines || isTable(lines, task, file.name)
      ? await readTextTable(file, { limits, headerNames })
      : undefined;
  const { warnings, ...predictions } = table
    ? await readRows(table, task, manifest, limits)
    : alignLines(lines ?? readSegments(file, limits), task, manifest, file.name);

  const hash = createHash('sha256');
  for (const text of predictions.texts) hash.update(`${text.length} ${text}`);
  return {
    predictions,
    fingerprint: hash.digest('hex'),
    warnings: [
      ...file.warnings,
      ...warnings,
      ...warnOfPredictions(task, file.name, predictions.texts),
    ],
  };
}

/** Whether a file that is named as plain text is beyond doubt a table, as `predict_results.txt` is. */
function isTable(lines: string[], task: TaskManifest, file: string): boolean {
  const line = lines.findIndex((text) => /^[HD]-\d+\t-?\d/.test(text)) + 1;
  if (line > 0) {
    const message =
      "This is fairseq's log, whose lines are out of order. Keep the texts alone, as with " +
      '`grep ^D- FILE | sort -V | cut -f3-`.';
    throw new InputError({ code: 'generation-log', file, line, message });
  }
  const lookalike = findLookalike(lines, task.ids);
  if (lookalike === 'rows-without-ids') {
    const message =
      'Every line is a JSON object, but the name says one segment a line. Name the file `.jsonl`, ' +
      'or, if these objects are the predictions, write each as a string under `prediction` there.';
    throw new InputError({ code: 'ambiguous-format', file, message });
  }
  return lookalike === 'rows-with-ids' || (lookalike !== undefined && lines.length !== task.size);
}

function alignLines(
  lines: string[],
  task: TaskManifest,
  manifest: Manifest,
  file: string,
): Reading {
  const texts = lines.map(cleanSegment);
  const counts = `This file has ${counted(texts.length, 'line')}, but ${task.name} has ${counted(task.size, 'segment')}.`;
  const warnings: Problem[] = [];
  const filled = texts.findLastIndex((text) => text !== '') + 1;
  if (texts.length < task.size || filled > task.size) {
    const message = `${counts} ${explainCount(texts, task.size)}`;
    const fault = recogniseSize(texts.length, task, manifest);
    throw new InputError({
      code: fault?.code ?? 'wrong-line-count',
      file,
      message: typeof fault?.message === 'string' ? fault.message : message,
    });
  }
  if (texts.length > task.size) {
    const message = `${counts} The rest are empty lines at its end, which were dropped.`;
    warnings.push({ code: 'extra-empty-lines', file, line: task.size + 1, message });
  }
  if (task.ids) {
    const message =
      'Lines carry no ids, so they are taken to be in the order of the test set. ' +
      'To be sure, write JSON Lines with `id` and `prediction`.';
    warnings.push({ code: 'joined-by-position', file, message });
  }
  return { texts: texts.slice(0, task.size), byPosition: true, warnings };
}

function explainCount(texts: string[], size: number): string {
  if (texts.length < size) {
    return 'Write one line for each, and an empty line, with its line end, for an empty prediction.';
  }
  return texts.filter((text) => text !== '').length === size
    ? 'An empty line counts as a segment: remove those that are none.'
    : 'Write one line for each, with no header. For texts that hold line ends, write JSON Lines.';
}

async function readRows(
  { source, nested }: TextTable,
  task: TaskManifest,
  manifest: Manifest,
  limits: Limits,
): Promise<Reading> {
  // A row's value is its place in `cells`.
  const cells: string[] = [];
  const message =
    'This prediction is a list or an object. Write it as one string, with a line feed between sentences.';
  const { predictions, warnings } = await readRowPredictions(task, source, manifest, limits, {
    fallbackNames: OUTPUT_NAMES,
    isValue: () => false,
    reader: {
      read: (cell) => (nested(cell) ? NaN : cells.push(cleanSegment(cell)) - 1),
      explain: () => ({ code: 'not-text', message, ofFile: true }),
    },
    values: new Int32Array(task.size),
  });
  const texts = Array.from(predictions.values, (row) => cells[row]);
  return { texts, byPosition: predictions.byPosition, warnings };
}
