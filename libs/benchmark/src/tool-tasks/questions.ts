/** Reads a task's questions from a public file. Of its columns only these are taken, so no answer is. */
import { columnKey, findColumns, type Table } from '@holdout/formats';
import { idOf, type TaskDefinition, type TaskManifest } from '../model/index.js';
import { columnAt, firstColumn, namesAmong } from '../readers/columns.js';
import { ID_NAMES, idLookup } from '../readers/ids.js';
import { CHOICES_NAMES, choicesInCell, withoutEmptyEnd } from '../readers/outputs/choice-cells.js';
import { GOLD_NAMES } from '../readers/outputs/output-type.js';

export interface Question {
  id: string;
  question: string;
  /** Empty if the file lists none. */
  choices: string[];
}

export const QUESTION_NAMES = ['question', 'prompt', 'input', 'problem', 'query', 'text'];
const PASSAGE_NAMES = ['context', 'passage'];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** The questions in the file's order, if it has one for each of the task's examples and no others. */
export function questionsIn(
  table: Table,
  task: TaskManifest,
  definition: TaskDefinition | undefined,
): Question[] | undefined {
  const text = textColumns(table, definition?.audit.text);
  const declared = definition?.gold.columns.id;
  const id = firstColumn(table, [...namesAmong(declared), ...ID_NAMES, ...GOLD_NAMES.id]);
  if (text.length === 0 || (id === undefined && task.ids)) return undefined;

  const choices = task.type === 'multiple-choice' ? choiceColumns(table, task) : [];
  const placeOf = idLookup(task);
  const questions = new Map<number, Question>();
  const rows = table.forEachRow((cells) => {
    const place = id === undefined ? questions.size : placeOf(cells[id]);
    if (place < 0) return;
    const listed = choices.map((at) => cells[at]);
    questions.set(place, {
      id: idOf(task, place),
      question: text.flatMap((at) => (choices.includes(at) ? [] : cells[at] || [])).join('\n\n'),
      choices: listed.length === 1 ? choicesInCell(listed[0]) : withoutEmptyEnd(listed),
    });
  });
  return rows === task.size && questions.size === rows ? [...questions.values()] : undefined;
}

/** Positions in `columns.text` are not followed: they may be those of the gold file. */
function textColumns(table: Table, declared: (string | number)[] = []): number[] {
  const own = namesAmong(...declared).flatMap((name) => columnAt(table, name) ?? []);
  if (own.length > 0 && own.length === declared.length) return own;
  const question = firstColumn(table, QUESTION_NAMES);
  return question === undefined ? [] : [...findColumns(table, PASSAGE_NAMES), question];
}

/** One column that lists the choices, or one for each: `A`, `B` and so on, or `choice_1`, `option_b`. */
function choiceColumns(table: Table, { options }: TaskManifest): number[] {
  const declared = [(options?.choices as string | string[] | undefined) ?? []].flat();
  const own = declared.flatMap((name) => columnAt(table, name) ?? []);
  if (own.length > 0 && own.length === declared.length) return own;
  const list = firstColumn(table, CHOICES_NAMES);
  if (list !== undefined) return [list];

  const names = (table.header ?? []).map(columnKey);
  const series = ['', 'choice', 'option'].flatMap((stem) =>
    [LETTERS, [...LETTERS.keys()], LETTERS.map((_, at) => at + 1)].map((marks) => {
      const found = marks.map((mark) => names.indexOf(`${stem}${mark}`));
      return found.slice(0, [...found, -1].indexOf(-1));
    }),
  );
  return series.find(({ length }) => length > 1) ?? [];
}
