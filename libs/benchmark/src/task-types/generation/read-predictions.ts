import { type ColumnName, counted, InputError, type Problem, readTable } from '@holdout/formats';
import {
  type CheckedRun,
  type PredictionRequest,
  sharersOf,
  type TaskManifest,
} from '../../model/index.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { ID_NAMES } from '../../readers/ids.js';
import { checkMarkup } from '../../readers/markup/find-markup.js';
import { refuse } from '../../readers/refuse.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import type { Joined } from '../../readers/tables/join.js';
import { openNamedTable } from '../../readers/tables/named-table.js';
import { PREDICTION_NAMES } from '../../readers/choose-column.js';
import { readPredictionRows } from '../../readers/tables/read-predictions.js';
import { startsWithHeader } from '../../readers/tables/unknown-header.js';
import { recogniseSize } from '../../readers/tables/wrong-file.js';
import { OUTPUT_NAMES } from './names.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
  type TextFile,
  type TextTable,
} from './open-texts.js';
import { detectOtherFormat } from './other-formats.js';
import { warnOfSegments } from './warnings.js';

export type TextRun = Joined<string[]>;

type Reading = TextRun & { column?: ColumnName; warnings: Problem[] };

const HEADER_NAMES = [...ID_NAMES, ...PREDICTION_NAMES, ...OUTPUT_NAMES];

const NOT_TEXT = new CellError(
  'not-text',
  'This prediction is a list or an object. Write it as one string, with a line feed between sentences.',
  'file',
);

export async function readTextRun(request: PredictionRequest): Promise<CheckedRun<TextRun>> {
  const { task, source } = request;
  const file = await openTextFile(source);
  const { column, warnings, ...predictions } = await (task.predictions ? readNamed : readAny)(
    file,
    request,
  );

  const { values } = predictions;
  const fingerprint = fingerprintOf(values.map((text) => `${text.length} ${text}`));
  const { doubts, ...markup } = checkMarkup(task, file.name, values);
  warnings.push(...warnOfSegments(task, 'prediction', file.name, values), ...markup.warnings);
  return { predictions, fingerprint, column, doubts, warnings: [...file.warnings, ...warnings] };
}

async function readAny(file: TextFile, request: PredictionRequest): Promise<Reading> {
  const { task, limits } = request;
  const lines = file.isNamedAsTable ? undefined : readSegments(file, limits);
  const open = (header?: true): Promise<TextTable | undefined> =>
    readTextTable(file, { limits, headerNames: HEADER_NAMES, header });
  const hasColumns =
    !lines || isTable(lines, task, file.name) || request.column?.isOptional === false;
  let table = hasColumns ? await open() : undefined;
  if (table && startsWithHeader(table.table, task)) table = await open(true);
  return table
    ? readRows(table, request)
    : alignLines(lines ?? readSegments(file, limits), request);
}

/** A named format is a table under any file name, unless its only column is the whole line. */
async function readNamed(file: TextFile, request: PredictionRequest): Promise<Reading> {
  const { task, manifest, limits } = request;
  const { id, label, header } = task.predictions ?? {};
  const isLines =
    id === undefined && label === 0 && !header && sharersOf(task, manifest.tasks).length === 1;
  if (isLines && !file.isNamedAsTable) return alignLines(readSegments(file, limits), request);

  let opened: TextTable | undefined;
  const table = await openNamedTable(
    { ...request, source: file },
    {
      headerNames: HEADER_NAMES,
      async read(_, options) {
        opened = await readTextTable(file, options);
        return opened?.table ?? readTable(file, options);
      },
    },
  );
  if (isLines && !opened) return alignLines(readSegments(file, limits), request);
  return readRows({ table, nested: opened?.nested ?? (() => undefined) }, request);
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
  const format = detectOtherFormat(lines, task.ids);
  if (format === 'rows-without-ids') {
    const message =
      'Every line is a JSON object, but the name says one segment a line. Name the file `.jsonl`, ' +
      'or, if these objects are the predictions, write each as a string under `prediction` there.';
    throw new InputError({ code: 'ambiguous-format', file, message });
  }
  return format === 'rows-with-ids' || (format !== undefined && lines.length !== task.size);
}

function alignLines(lines: string[], request: PredictionRequest): Reading {
  const { task } = request;
  const file = request.source.name;
  const texts = lines.map(cleanSegment);
  const counts = `This file has ${counted(texts.length, 'line')}, but ${task.name} has ${counted(task.size, 'segment')}.`;
  const warnings: Problem[] = [];
  const filled = texts.findLastIndex((text) => text !== '') + 1;
  if (texts.length < task.size || filled > task.size) {
    const message = `${counts} ${explainCount(texts, task.size)}`;
    const problem = recogniseSize(texts.length, request) ?? { code: 'wrong-line-count', message };
    refuse({ file }, problem.code, problem.message);
  }
  if (texts.length > task.size) {
    const message = `${counts} The rest are empty lines at its end, which were dropped.`;
    warnings.push({ code: 'extra-empty-lines', file, line: task.size + 1, message });
  }
  if (task.ids && !task.predictions) {
    const message =
      'Lines carry no ids, so they are taken to be in the order of the test set. ' +
      'To be sure, write JSON Lines with `id` and `prediction`.';
    warnings.push({ code: 'joined-by-position', file, message });
  }
  return { values: texts.slice(0, task.size), byPosition: true, warnings };
}

function explainCount(texts: string[], size: number): string {
  if (texts.length < size) {
    return 'Write one line for each, and an empty line, with its line end, for an empty prediction.';
  }
  return texts.filter((text) => text !== '').length === size
    ? 'An empty line counts as a segment: remove those that are none.'
    : 'Write one line for each, with no header. For texts that hold line ends, write JSON Lines.';
}

function readRows(
  { table, nested }: Omit<TextTable, 'source'>,
  request: PredictionRequest,
): Promise<Reading> {
  const read = (cell: string): string | CellError => (nested(cell) ? NOT_TEXT : cleanSegment(cell));
  const values = new Array<string>(request.task.size);
  return readPredictionRows(
    request,
    { fallbackNames: OUTPUT_NAMES, reader: { read }, values },
    table,
  );
}
