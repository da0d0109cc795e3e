import { type ColumnName, InputError, type Problem, quoteSome, type Table } from '@holdout/formats';
import type { PredictionRequest, TaskManifest } from '../../model/index.js';
import { explainChangedIds } from '../../readers/changed-ids.js';
import { withColumnName } from '../../readers/columns.js';
import { idLookup } from '../../readers/ids.js';
import { throwProblems } from '../../readers/refuse.js';
import { type Joined, TableJoin } from '../../readers/tables/join.js';
import type { ValueColumn } from '../../readers/tables/prediction-columns.js';
import { openPredictionTable } from '../../readers/tables/read-predictions.js';
import { QUESTION_ID_NAMES } from './gold-questions.js';

export interface QuestionRow {
  cells: readonly string[];
  /** The cell of the column that was found for the predictions. */
  cell: string;
  /** The question's place in the manifest; -1 if the file has no ids, or this one is wrong. */
  place: number;
  report: (code: string, message: string) => void;
}

export async function openQuestionTable(
  request: PredictionRequest,
  names: string[],
): Promise<Table> {
  const table = await openPredictionTable(request, [...QUESTION_ID_NAMES, ...names]);
  const hasNamedId = request.task.predictions?.id !== undefined;
  return hasNamedId ? table : withColumnName(table, 'id', QUESTION_ID_NAMES);
}

/** Reads one value for each question. */
export function joinQuestions<Value>(
  table: Table,
  request: PredictionRequest,
  column: ValueColumn,
  read: (row: QuestionRow) => Value,
): { joined: Joined<Value[]>; column?: ColumnName; warnings: Problem[] } {
  const join = new TableJoin(table, request, column);
  const { id, value, warnings } = join.columns;
  const byPosition = id === undefined;
  if (!byPosition) checkSplit(table, id, request.task);
  const values = new Array<Value>(request.task.size);
  const rows = join.fill(values, (cells, line, place) => {
    const report = (code: string, text: string): void => join.problems.addForRow(code, line, text);
    return read({ cells, cell: cells[value], place: byPosition ? -1 : place, report });
  });
  join.checkComplete(
    rows,
    'Write a JSON object that maps the id of each to its value.',
    'question',
  );
  throwProblems(join.problems, table);
  return { joined: { values, byPosition }, column: join.columns.column, warnings };
}

/** Refuses a file that has none of the task's ids, since it was made for other questions. */
function checkSplit(table: Table, column: number, task: TaskManifest): void {
  if (!task.ids) return;
  const placeOf = idLookup(task);
  let known = 0;
  const rows = table.forEachRow((cells) => (known += Number(placeOf(cells[column]) >= 0)));
  if (known > 0 || rows === 0) return;
  const first = table.firstRow?.cells.slice(column, column + 1) ?? [];
  // The join then names the cause.
  if (explainChangedIds(first, task)) return;
  const message =
    `None of this file's ids, such as ${quoteSome(first)}, ` +
    `is among ${task.name}'s, such as ${quoteSome(task.ids.slice(0, 1))}. Send predictions for ` +
    "this benchmark's own questions, under their ids.";
  throw new InputError({ code: 'wrong-split', file: table.file, message });
}
