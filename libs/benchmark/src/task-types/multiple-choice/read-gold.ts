import { findColumns, type Table } from '@holdout/formats';
import { choiceNamed, type RightChoice } from '@holdout/metrics';
import type { GoldRequest, ImportedGold, TaskDefinition } from '../../model/index.js';
import { columnAt } from '../../readers/columns.js';
import {
  CHOICES_NAMES,
  choicesInCell,
  withoutEmptyEnd,
} from '../../readers/outputs/choice-cells.js';
import { GOLD_NAMES } from '../../readers/outputs/output-type.js';
import { refuse } from '../../readers/refuse.js';
import { CellError, type CellReader } from '../../readers/tables/cell-reader.js';
import { openGold } from '../../readers/tables/gold-columns.js';
import { readRowGold, type RowGold } from '../../readers/tables/read-gold.js';

/** So many indices with no 0 among them are likelier to count from 1 than to lack the first choice. */
export const MANY_INDICES = 20;

// A message about the gold reaches logs, so it must not quote the cell.
const NOT_A_CHOICE = new CellError(
  'unknown-label',
  "This row's answer is neither a letter nor an index from `options.firstIndex`, which is 0 by default. Correct it, or `columns.label`.",
);
const NO_CHOICES = new CellError(
  'bad-choices',
  "This row's choices are not a list of two or more. Correct them, or `options.choices`.",
);
const BEYOND_CHOICES = new CellError(
  'unknown-label',
  "This row's answer is beyond its choices. Correct it, or set `options.firstIndex` to 1 if indices count from 1.",
);

export const isChoice = (cell: string): boolean => choiceNamed(cell) !== null;

export const isIndex = (cell: string): boolean => isChoice(cell) && /\d/.test(cell);

/** Reads the answers alone, as a training file has them. */
export const choiceReader = ({ options }: TaskDefinition): CellReader<RightChoice> => ({
  read(cell) {
    const answer = choiceNamed(cell, options?.firstIndex as number | undefined);
    return answer === null ? NOT_A_CHOICE : { answer };
  },
});

export async function readChoiceGold(
  request: GoldRequest,
): Promise<ImportedGold<RowGold<RightChoice>>> {
  const { task, limits } = request;
  const columns = await openGold(request, isChoice, GOLD_NAMES);
  const { table, label } = columns;
  if (task.options?.firstIndex === undefined) checkNumbering(table, label);

  const answers = choiceReader(task);
  const choicesIn = choiceFinder(table, task);
  const read = (
    cell: string,
    line: number,
    row: readonly string[] = [],
  ): RightChoice | CellError => {
    const right = answers.read(cell, line);
    if (right instanceof CellError || !choicesIn) return right;
    const lengths = choicesIn(row).map((choice) => Array.from(choice).length);
    if (lengths.length < 2) return NO_CHOICES;
    return right.answer < lengths.length ? { ...right, lengths } : BEYOND_CHOICES;
  };
  return readRowGold(columns, { read }, limits);
}

/** Indices that count from 1 would put every letter and log-likelihood off by one. */
function checkNumbering(table: Table, label: number): void {
  const cells: string[] = [];
  table.forEachRow((row) => cells.push(row[label]));
  const indices = cells.filter(isIndex).map((cell) => choiceNamed(cell));
  // ARC labels a few of its questions 1 to 4, and the others A to D.
  const hasLetters = cells.some((cell) => isChoice(cell) && !isIndex(cell));
  if (indices.length < (hasLetters ? 1 : MANY_INDICES) || indices.includes(0)) return;
  const message =
    'No answer is 0, so the indices may count from 1. Say what the first choice is, with ' +
    '`options: { firstIndex: 1 }` or `options: { firstIndex: 0 }`.';
  refuse(table, 'ambiguous-numbering', message);
}

/** Finds a row's choices. Undefined if the file has none, or if they are unclear and nothing needs them. */
function choiceFinder(
  table: Table,
  { options, metrics }: TaskDefinition,
): ((row: readonly string[]) => string[]) | undefined {
  const declared = options?.choices as string | string[] | undefined;
  const isNeeded = declared !== undefined || metrics.some(({ id }) => id === 'accuracy-norm');
  const usual = findColumns(table, CHOICES_NAMES);
  const named = declared === undefined ? [] : [declared].flat();
  const found = named.length > 0 ? named.flatMap((name) => columnAt(table, name) ?? []) : usual;

  if (found.length !== Math.max(1, named.length)) {
    if (!isNeeded) return undefined;
    const cause = declared
      ? 'This file lacks a column that `options.choices` names.'
      : '`accuracy-norm` needs the lengths of the choices, but no one column is named `choices`.';
    const fix = 'Set `options.choices` to the column that lists them, or to a column for each.';
    refuse(table, 'missing-column', `${cause} ${fix}`);
  }
  if (found.length > 1) return (row) => withoutEmptyEnd(found.map((at) => row[at]));
  const choicesIn = (row: readonly string[]): string[] => choicesInCell(row[found[0]]);
  return isNeeded || choicesIn(table.firstRow?.cells ?? []).length > 1 ? choicesIn : undefined;
}
