import { createHash } from 'node:crypto';
import {
  counted,
  InputError,
  type Limits,
  placeIn,
  ProblemList,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { Manifest, TaskManifest } from '../../test-set/manifest.js';
import type { CheckedPredictions } from '../task-type.js';
import { countedValues } from './counted-values.js';
import { ID_NAMES } from './ids.js';
import { Join } from './join.js';
import {
  findPredictionColumns,
  PREDICTION_NAMES,
  type PredictionColumns,
  type ValueColumn,
} from './prediction-columns.js';
import { reportingReader, type RowPredictions, type ValueReader } from './rows.js';
import { recogniseSize, warnOfSplit } from './wrong-file.js';

export interface PredictionFormat extends ValueColumn {
  reader: ValueReader;
  /** Filled in: one value for each of the task's ids. */
  values: RowPredictions['values'];
}

/** Reads one value a row, joined by id where the file has ids and otherwise by position. */
export async function readRowPredictions(
  task: TaskManifest,
  source: Source,
  manifest: Manifest,
  limits: Limits,
  format: PredictionFormat,
): Promise<CheckedPredictions<RowPredictions>> {
  const { reader, values } = format;
  // A label can be such a name: `id` is the code of Indonesian.
  const headerNames = [...ID_NAMES, ...PREDICTION_NAMES, ...format.fallbackNames].filter(
    (name) => !format.isValue(name),
  );
  const table = await readTable(source, { limits, headerNames });
  const columns = findPredictionColumns(table, task, format);
  const { id, value: valueColumn, warnings } = columns;
  const classes =
    reader.readsClasses && !task.ids
      ? countedValues(table, id, valueColumn, (cell) => reader.read(cell, 0))
      : undefined;
  if (classes?.length === task.size) values.set(classes);
  else readEachRow(table, columns, task, manifest, limits, format);
  const doubt = reader.warning?.();
  if (doubt) warnings.push(placeIn(table, { ...doubt, file: table.file }));

  return {
    predictions: { values, byPosition: id === undefined },
    fingerprint: createHash('sha256').update(values).digest('hex'),
    warnings: [...warnings, ...warnOfSplit(table.file, task, manifest)],
  };
}

/** Fills in the values, or throws the file's problems. */
function readEachRow(
  table: Table,
  { id, value: valueColumn }: PredictionColumns,
  task: TaskManifest,
  manifest: Manifest,
  limits: Limits,
  { reader, values }: PredictionFormat,
): void {
  const problems = new ProblemList(table.file, limits);
  const join = new Join(task);

  const readValue = reportingReader(reader, problems);
  let position = 0;
  const rows = table.forEachRow((cells, line) => {
    const place = id === undefined ? position++ : join.place(cells[id], line);
    const value = readValue(cells[valueColumn], line);
    if (place >= 0 && place < task.size) values[place] = value;
  }, problems);

  const wrongFile = recogniseSize(rows, task, manifest);
  if (wrongFile) {
    problems.addForFile(wrongFile.code, wrongFile.message);
  } else if (id !== undefined) {
    join.report(problems, rows);
  } else if (rows !== task.size) {
    const hint =
      rows === task.size + 1 && !table.header && !table.hasNoLines
        ? ' If the first line is a header, make it `prediction`.'
        : '';
    const message =
      `This file has ${counted(rows, 'row')} and no ids, but ${task.name} has ${counted(task.size)}. ` +
      `Write one prediction for each example, best with an \`index\` column.${hint}`;
    problems.addForFile('wrong-row-count', message);
  }
  reader.finish?.(problems);
  if (!problems.isEmpty) throw new InputError(problems.toArray().map((one) => placeIn(table, one)));
}
