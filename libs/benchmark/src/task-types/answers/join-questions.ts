import {
  counted,
  InputError,
  type Limits,
  placeIn,
  type Problem,
  ProblemList,
  quoteSome,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { TaskManifest } from '../../test-set/manifest.js';
import { withColumnName } from '../cells/columns.js';
import { ID_NAMES, idLookup } from '../rows/ids.js';
import { Join } from '../rows/join.js';
import {
  findPredictionColumns,
  PREDICTION_NAMES,
  type ValueColumn,
} from '../rows/prediction-columns.js';
import type { Joined } from './answer-data.js';
import { QUESTION_ID_NAMES } from './gold-questions.js';

export interface QuestionRow {
  cells: readonly string[];
  /** The cell of the column that was found for the predictions. */
  cell: string;
  /** The question's place in the manifest; -1 if the file has no ids, or this one is wrong. */
  place: number;
  /** From 0, in the file. */
  row: number;
  report: (code: string, message: string) => void;
}

export async function openQuestionTable(
  source: Source,
  limits: Limits,
  valueNames: string[],
): Promise<Table> {
  const headerNames = [...ID_NAMES, ...QUESTION_ID_NAMES, ...PREDICTION_NAMES, ...valueNames];
  return withColumnName(await readTable(source, { limits, headerNames }), 'id', QUESTION_ID_NAMES);
}

/** Reads one value a question, joined by id where the file has ids and otherwise by position. */
export function joinQuestions<Value>(
  table: Table,
  task: TaskManifest,
  limits: Limits,
  column: ValueColumn,
  read: (row: QuestionRow) => Value,
): { joined: Joined<Value>; warnings: Problem[] } {
  const { id, value, warnings } = findPredictionColumns(table, task, column);
  if (id !== undefined) checkSplit(table, id, task);
  const problems = new ProblemList(table.file, limits);
  const join = new Join(task);
  const values = new Array<Value>(task.size);
  let row = 0;
  const rows = table.forEachRow((cells, line) => {
    const place = id === undefined ? -1 : join.place(cells[id], line);
    const report = (code: string, message: string): void => problems.addForRow(code, line, message);
    const own = read({ cells, cell: cells[value], place, row, report });
    if (id === undefined) values[row] = own;
    else if (place >= 0) values[place] = own;
    row++;
  }, problems);

  if (id !== undefined) {
    join.report(problems, rows);
  } else if (rows !== task.size) {
    const message =
      `This file has ${counted(rows, 'row')} and no ids, but ${task.name} has ${counted(task.size, 'question')}. ` +
      'Write a JSON object that maps the id of each to its value.';
    problems.addForFile('wrong-row-count', message);
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray().map((one) => placeIn(table, one)));
  return { joined: { values, byPosition: id === undefined }, warnings };
}

/** A file that has none of the ids was made for other questions. */
function checkSplit(table: Table, column: number, task: TaskManifest): void {
  if (!task.ids) return;
  const placeOf = idLookup(task);
  let known = 0;
  const rows = table.forEachRow((cells) => (known += Number(placeOf(cells[column]) >= 0)));
  if (known > 0 || rows === 0) return;
  const message =
    `None of this file's ids, such as ${quoteSome(table.firstRow?.cells.slice(column, column + 1) ?? [])}, ` +
    `is among ${task.name}'s, such as ${quoteSome(task.ids.slice(0, 1))}. Send predictions for ` +
    "this benchmark's own questions, under their ids.";
  throw new InputError({ code: 'wrong-split', file: table.file, message });
}
