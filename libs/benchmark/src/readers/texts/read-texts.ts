import {
  type ColumnName,
  counted,
  InputError,
  type Problem,
  readTable,
  type Table,
} from '@holdout/formats';
import { type PredictionRequest, sharersOf, type TaskManifest } from '../../model/index.js';
import { ID_NAMES } from '../ids.js';
import { refuse } from '../refuse.js';
import type { CellError } from '../tables/cell-reader.js';
import type { Joined } from '../tables/join.js';
import { openNamedTable } from '../tables/named-table.js';
import { PREDICTION_NAMES, type ValueNames } from '../choose-column.js';
import { readPredictionRows } from '../tables/read-predictions.js';
import { startsWithHeader } from '../tables/unknown-header.js';
import { recogniseSize } from '../tables/wrong-file.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
  type TextFile,
  type TextTable,
} from './open-texts.js';
import { detectOtherFormat } from './other-formats.js';

/** How a task type takes its predictions from a file of free text. */
export interface TextFormat<Value> extends ValueNames {
  /** Reads one line of a file of lines. */
  ofLine(line: string): Value;
  /** Makes a table of a file whose lines have ids in a layout that only this type knows. */
  asTable?(file: TextFile): TextFile | undefined;
  /** Reads one cell of a table. `nested` is the list or object that the cell stands for. */
  ofCell(cell: string, nested: object | undefined): Value | CellError;
  /** Rearranges a table before its column is chosen. */
  arrange?(table: Table): Table;
}

export type Reading<Value> = Joined<Value[]> & { column?: ColumnName; warnings: Problem[] };

const headerNames = ({ names = [], fallbackNames }: ValueNames): string[] => [
  ...ID_NAMES,
  ...PREDICTION_NAMES,
  ...names,
  ...fallbackNames,
];

/** Reads one text for each of a task's rows, from a file of lines or from a table. */
export async function readTexts<Value>(
  request: PredictionRequest,
  format: TextFormat<Value>,
): Promise<Reading<Value>> {
  const file = await openTextFile(request.source);
  const reading =
    (await readOwnLayout(file, request, format)) ??
    (await (request.task.predictions ? readNamed : readAny)(file, request, format));
  return { ...reading, warnings: [...file.warnings, ...reading.warnings] };
}

async function readOwnLayout<Value>(
  file: TextFile,
  { column, ...request }: PredictionRequest,
  format: TextFormat<Value>,
): Promise<Reading<Value> | undefined> {
  const { predictions, ...task } = request.task;
  const hasColumns = column?.isOptional === false || (predictions && !namesLines(request));
  const table = hasColumns ? undefined : format.asTable?.(file);
  // The file itself has no column to report.
  return table && { ...(await readAny(table, { ...request, task }, format)), column: undefined };
}

/** Whether the task's named format has one column, which is the whole line. */
function namesLines({ task, manifest }: PredictionRequest): boolean {
  const { id, label, header } = task.predictions ?? {};
  return id === undefined && label === 0 && !header && sharersOf(task, manifest.tasks).length === 1;
}

async function readAny<Value>(
  file: TextFile,
  request: PredictionRequest,
  format: TextFormat<Value>,
): Promise<Reading<Value>> {
  const { task, limits } = request;
  const lines = file.isNamedAsTable ? undefined : readSegments(file, limits);
  const open = (header?: true): Promise<TextTable | undefined> =>
    readTextTable(file, { limits, headerNames: headerNames(format), header });
  const hasColumns =
    !lines || isTable(lines, task, file.name) || request.column?.isOptional === false;
  let table = hasColumns ? await open() : undefined;
  if (table && startsWithHeader(table.table, task)) table = await open(true);
  return table
    ? readRows(table, request, format)
    : alignLines(lines ?? readSegments(file, limits), request, format);
}

/** A named format is a table under any file name, unless its only column is the whole line. */
async function readNamed<Value>(
  file: TextFile,
  request: PredictionRequest,
  format: TextFormat<Value>,
): Promise<Reading<Value>> {
  const { limits } = request;
  const isLines = namesLines(request);
  if (isLines && !file.isNamedAsTable)
    return alignLines(readSegments(file, limits), request, format);

  let opened: TextTable | undefined;
  const table = await openNamedTable(
    { ...request, source: file },
    {
      headerNames: headerNames(format),
      async read(_, options) {
        opened = await readTextTable(file, options);
        return opened?.table ?? readTable(file, options);
      },
    },
  );
  if (isLines && !opened) return alignLines(readSegments(file, limits), request, format);
  return readRows({ table, nested: opened?.nested ?? (() => undefined) }, request, format);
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

function alignLines<Value>(
  lines: string[],
  request: PredictionRequest,
  format: TextFormat<Value>,
): Reading<Value> {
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
  return {
    values: lines.slice(0, task.size).map((line) => format.ofLine(line)),
    byPosition: true,
    warnings,
  };
}

function explainCount(texts: string[], size: number): string {
  if (texts.length < size) {
    return 'Write one line for each, and an empty line, with its line end, for an empty prediction.';
  }
  return texts.filter((text) => text !== '').length === size
    ? 'An empty line counts as a segment: remove those that are none.'
    : 'Write one line for each, with no header. For texts that hold line ends, write JSON Lines.';
}

function readRows<Value>(
  { table, nested }: Omit<TextTable, 'source'>,
  request: PredictionRequest,
  format: TextFormat<Value>,
): Promise<Reading<Value>> {
  const read = (cell: string): Value | CellError => format.ofCell(cell, nested(cell));
  const values = new Array<Value>(request.task.size);
  return readPredictionRows(
    request,
    { ...format, reader: { read }, values },
    format.arrange?.(table) ?? table,
  );
}
