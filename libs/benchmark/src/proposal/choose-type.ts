/** Tells the type of task from the labels and the columns beside them. */
import { isJsonObject, parseNumber, quote } from '@holdout/formats';
import { choiceNamed } from '@holdout/metrics';
import { isNamed, listIn, nestedValue } from '../readers/columns.js';
import { labelKey } from '../readers/labels.js';
import { splitTag } from '../task-types/sequence-labelling/tags.js';
import { ask, firstNamed } from './choose-columns.js';
import * as names from './column-names.js';
import type { Column } from './labelled-file.js';
import { MOST_CLASSES, type ProposedType } from './schemas.js';

/** More different whole numbers than this are no classes, unless the column's name says so. */
const MOST_GRADES = 30;
const LONGEST_CLASS = 200;
const MOST_ANSWER_CLASSES = 5;

const SEPARATOR = /[,;|]/;
export const isList = (cell: string): boolean => /^\s*\[[^]*\]\s*$/.test(cell);

/** Whether a cell joins labels that other cells have alone. */
function joinsLabels(cells: string[], separator: RegExp): boolean {
  const kinds = new Set(cells.map(labelKey));
  return [...new Set(cells)].some((cell) => {
    const parts = cell.trim().split(separator);
    return parts.length > 1 && parts.every((part) => kinds.has(labelKey(part)));
  });
}

/** What stands between the labels in a cell. A space does only if the words also occur alone. */
export const separatorIn = (cells: string[]): RegExp =>
  !cells.some((cell) => SEPARATOR.test(cell)) && joinsLabels(cells, /\s+/) ? /\s+/ : SEPARATOR;

/** The column that lists each question's choices, or one for each choice. */
export function choiceColumns(columns: Column[]): Column[] {
  const listed = firstNamed(columns, names.CHOICE_NAMES);
  const single = columns.filter(({ name }) =>
    /^((option|choice|ending)[ _-]?[a-j\d]|[a-j])$/i.test(name),
  );
  return listed ? [listed] : single.length > 1 ? single : [];
}

export function proposeType([label, ...more]: Column[], others: Column[]): ProposedType {
  if (more.length > 0) return 'multi-label';
  const cells = label.cells.filter((cell) => cell.trim() !== '');
  const is = (group: string[]): boolean => isNamed(label.name, group);
  const either = (a: ProposedType, b: ProposedType, cause: string): never =>
    ask('type', `${quote(label.name)} ${cause}, so this could be ${a} or ${b}. Choose the type.`);

  if (areTags(label, others)) return 'sequence-labelling';
  if (choiceColumns(others).length > 0 && cells.every((cell) => choiceNamed(cell) !== null))
    return 'multiple-choice';
  if (is(names.ANSWER_NAMES) && areSpans(label, others)) return 'extractive-qa';
  if (is(names.REFERENCE_NAMES)) return 'generation';

  const kinds = new Set(cells.map(labelKey));
  const areLong = cells.some(({ length }) => length > LONGEST_CLASS);
  const repeats = !areLong && kinds.size <= Math.min(MOST_CLASSES, Math.max(2, cells.length / 2));
  if (is(names.ANSWER_NAMES)) {
    const areClasses = repeats && kinds.size <= MOST_ANSWER_CLASSES && !label.isNumeric;
    return areClasses && !cells.some(isList) ? 'classification' : 'short-answer';
  }
  if (cells.some(isList) && cells.every(isList)) return 'multi-label';

  if (is(names.SET_NAMES) && cells.some((cell) => SEPARATOR.test(cell))) return 'multi-label';
  // `1,5` is a list or a number.
  if (joinsLabels(cells, separatorIn(cells))) {
    const single = label.isNumeric ? 'regression' : 'classification';
    return either(single, 'multi-label', 'has cells that may list several labels');
  }

  if (label.isNumeric) {
    if (cells.some((cell) => !Number.isInteger(parseNumber(cell, true)))) return 'regression';
    if (kinds.size <= 2 || (is([...names.CLASS_NAMES, 'labels']) && repeats))
      return 'classification';
    if (kinds.size > MOST_GRADES && !is(names.CLASS_NAMES)) return 'regression';
    return either('classification', 'regression', 'holds whole numbers');
  }
  if (2 * cells.filter((cell) => /^[+-]?\d*[.,]\d+$/.test(cell.trim())).length > cells.length)
    return 'regression';

  if (repeats || (is(names.CLASS_NAMES) && !label.isProse && kinds.size < cells.length))
    return 'classification';
  if (label.isProse || areLong) return 'generation';
  return either('classification', 'short-answer', 'seldom repeats a value');
}

/** A tag for each token. Class numbers count too, so that they are not taken for sets of labels. */
function areTags({ cells }: Column, others: Column[]): boolean {
  const tokens = firstNamed(others, names.TOKEN_NAMES);
  const lists = cells.map(listIn);
  if (!lists.some(({ length }) => length > 1)) return false;
  return tokens
    ? lists.every(({ length }, row) => length === listIn(tokens.cells[row]).length)
    : lists.every((tags) => tags.every((tag) => splitTag(tag) !== undefined));
}

/** The accepted answers in a cell: one text, a list, or either of SQuAD's forms. */
export function answersIn(cell: string): string[] {
  const textOf = (value: unknown): unknown => (isJsonObject(value) ? value.text : value);
  const answers = [textOf(nestedValue(cell) ?? cell)].flat().map(textOf);
  return answers.filter((one) => typeof one === 'string').filter((one) => one.trim() !== '');
}

function areSpans({ cells }: Column, others: Column[]): boolean {
  const passages = firstNamed(others, names.PASSAGE_NAMES)?.cells;
  if (!passages) return false;
  const answered = cells.flatMap((cell, row) => {
    const answer = answersIn(cell).at(0);
    return answer === undefined ? [] : passages[row].includes(answer);
  });
  return answered.filter(Boolean).length > 0.9 * answered.length;
}
