import {
  type ColumnName,
  counted,
  findColumns,
  parseNumber,
  type Problem,
  quote,
  type Table,
} from '@holdout/formats';
import type { PredictionRequest } from '../../model/index.js';
import { chosenColumn } from '../../readers/column-doubts.js';
import { refuse } from '../../readers/refuse.js';
import type { Joined } from '../../readers/tables/join.js';
import { PREDICTION_NAMES } from '../../readers/choose-column.js';
import type { PassageLengths, Span, SpanUnit } from './answer-data.js';
import { joinQuestions, type QuestionRow } from './join-questions.js';

const PREDICTED_TEXT = ['prediction_text', 'predicted_answer', 'pred_answer'];
const TEXT = ['answer', 'answer_text', 'text', 'label'];
const SPANS: Record<SpanUnit, [start: string[], end: string[]]> = {
  character: [
    ['start_char', 'char_start'],
    ['end_char', 'char_end'],
  ],
  token: [
    ['start_token', 'token_start'],
    ['end_token', 'token_end'],
  ],
};
const UNITLESS = ['start', 'end', 'span', 'start_index', 'start_position', 'answer_start'];

export const ANSWER_COLUMNS = [
  ...PREDICTED_TEXT,
  ...TEXT,
  ...Object.values(SPANS).flat(2),
  ...UNITLESS,
];

const NAME_THE_UNIT =
  'These spans could count characters or tokens. Name their fields start_char and end_char, or ' +
  'start_token and end_token; or send the text of the answers.';

interface Answers {
  joined: Joined<(string | Span)[]>;
  column?: ColumnName;
  warnings: Problem[];
}

/** Reads text, or spans from a file that has no text. */
export function readAnswers(table: Table, request: PredictionRequest): Answers {
  const has = (names: string[]): boolean => findColumns(table, names).length > 0;
  const isNamed =
    request.task.predictions?.label !== undefined ||
    chosenColumn(table, request.column) !== undefined;
  if (!isNamed && !has([...PREDICTION_NAMES, ...PREDICTED_TEXT, ...TEXT])) {
    const unit = (['character', 'token'] as const).find((one) => has(SPANS[one].flat()));
    if (unit) return readSpans(table, unit, request);
    if (has(UNITLESS)) refuse(table, 'ambiguous-span', NAME_THE_UNIT);
  }
  const column = { names: PREDICTED_TEXT, fallbackNames: TEXT };
  const answers = joinQuestions(table, request, column, ({ cell }) => cell);
  checkIsText(table, answers.joined.values);
  return answers;
}

/** Refuses a file that is mostly spans, lists or odds, which would be scored as wrong text. */
function checkIsText(table: Table, answers: string[]): void {
  const given = answers.filter((answer) => answer !== '');
  const mostAre = (pattern: RegExp): boolean =>
    2 * given.filter((answer) => pattern.test(answer)).length > given.length;
  if (mostAre(/^[[(]\s*-?\d+[,\s]+-?\d+\s*[\])]$/)) refuse(table, 'ambiguous-span', NAME_THE_UNIT);
  if (mostAre(/^(\[\s*["'{[\]]|\{\s*["'])|^-?\d+\.\d{7,}(e-?\d+)?$/)) {
    const message =
      'The predictions are lists, objects or scores, as in a file of n-best answers or of odds. ' +
      'Give each question the text of one answer.';
    refuse(table, 'not-an-answer', message);
  }
}

function readSpans(table: Table, unit: SpanUnit, request: PredictionRequest): Answers {
  const [starts, ends] = SPANS[unit].map((names) => findColumns(table, names));
  if (starts.length !== 1 || ends.length !== 1) {
    const names = SPANS[unit].map(([name]) => name).join(' and one ');
    refuse(table, 'missing-column', `Spans need one ${names}. Correct the fields' names.`);
  }
  const { task } = request;
  const lengths = (task.inputs as PassageLengths | undefined)?.[unit];
  if (!lengths) {
    const message = `${task.name} has no passages to cut spans from. Send the text of the answers.`;
    refuse(table, 'no-passages', message);
  }
  const column = { names: SPANS[unit][0], fallbackNames: [] };
  const spans = joinQuestions(table, request, column, (row) =>
    readSpan(row, row.cells[ends[0]], unit, lengths[row.place] ?? Infinity),
  );
  if (spans.joined.byPosition) {
    refuse(table, 'missing-column', 'Spans need the ids of their questions. Add a field `id`.');
  }
  return spans;
}

function readSpan(
  { cell, report }: QuestionRow,
  endCell: string,
  unit: SpanUnit,
  length: number,
): Span | '' {
  if (cell.trim() === '' && endCell.trim() === '') return '';
  const [start, end] = [cell, endCell].map((text) => parseNumber(text, true));
  if (start === end && (start === 0 || start === -1)) return '';
  const span = `The span from ${quote(cell)} to ${quote(endCell)}`;
  if (![start, end].every((at) => Number.isInteger(at) && at >= 0)) {
    report('bad-span', `${span} needs two whole numbers from 0. For no answer, leave both empty.`);
  } else if (end <= start) {
    const fix = `The end is the position after the last ${unit}, as in a Python slice.`;
    report('bad-span', `${span} holds nothing. ${fix} For no answer, leave both empty.`);
  } else if (end > length) {
    const fix =
      unit === 'token'
        ? "Count the tokens of `context.split()`, not your model's sub-words."
        : 'Count code points from the start of the passage, as Python does.';
    report('bad-span', `${span} ends past the passage's ${counted(length, unit)}. ${fix}`);
  }
  return { unit, start, end };
}
