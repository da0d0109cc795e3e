/** Tells a submitter of a doubt about the column of predictions, and takes their answer. */
import {
  type ColumnName,
  counted,
  InputError,
  printable,
  type Problem,
  quote,
  quoteSome,
} from '@holdout/formats';
import type { ChosenColumn } from '../model/index.js';
import { type Columns, columnsNamed } from './columns.js';

/** A file may have thousands of columns. */
const MOST_OFFERED = 30;

/** The column's name or, if that would not find it again, its number from 1. */
export function columnName({ header }: Columns, column: number): ColumnName {
  const name = header?.[column] ?? '';
  const isUsable = name !== '' && name.length <= 100 && name === printable(name);
  return isUsable && header?.indexOf(name) === header?.lastIndexOf(name) ? name : column + 1;
}

export const spellColumn = (name: ColumnName): string =>
  typeof name === 'number' ? `column ${name}` : quote(name);

const offer = (table: Columns, columns: number[]): ColumnName[] =>
  columns.slice(0, MOST_OFFERED).map((at) => columnName(table, at));

const spellAll = (table: Columns, columns: number[]): string =>
  offer(table, columns.slice(0, 8)).map(spellColumn).join(', ');

const howToChoose = ({ header }: Columns): string =>
  header
    ? 'Name one `prediction`, or choose it (in a terminal: `--column NAME`).'
    : 'Choose one (in a terminal: `--column NUMBER`, from 1), or add a header that names it `prediction`.';

const found = ({ header, width }: Columns): string =>
  header ? quoteSome(header, 8) : `${counted(width, 'column')} and no header`;

function refuseWith(table: Columns, code: string, cause: string, columns: number[]): never {
  const message = `${cause} ${howToChoose(table)}`;
  throw new InputError({ code, file: table.file, message, columns: offer(table, columns) });
}

export function refuseDoubt(table: Columns, columns: number[]): never {
  const cause = `Each of ${spellAll(table, columns)} could hold the predictions.`;
  return refuseWith(table, 'ambiguous-column', cause, columns);
}

export function refuseNoColumn(table: Columns, candidates: number[]): never {
  const cause = `No column is known to hold the predictions: found ${found(table)}.`;
  return refuseWith(table, 'missing-column', cause, candidates);
}

export function warnOfDoubt(
  table: Columns,
  value: number,
  rivals: number[],
  isNamedAsGold = false,
): Problem {
  const read = `The predictions were read from ${spellAll(table, [value])}`;
  const name = isNamedAsGold ? ', whose name usually means the gold' : '';
  const others = rivals.length > 0 ? `, but could be in ${spellAll(table, rivals)}` : '';
  const message =
    `${read}${name}${others}. If that is the wrong column, or a copy of the gold, the score is ` +
    `wrong. ${howToChoose(table)}`;
  const columns = offer(table, [value, ...rivals]);
  return { code: 'column-assumed', file: table.file, message, columns };
}

/** Where the submitter's choice is, if the file has it. A name goes before a number. */
function findChosen(table: Columns, name: ColumnName): number[] {
  if (typeof name === 'string') {
    const same = [...(table.header ?? []).entries()].filter(([, own]) => own === name);
    const named = same.length > 0 ? same.map(([at]) => at) : columnsNamed(table, [name]);
    if (named.length > 0 || !/^\d+$/.test(name)) return named;
  }
  return [Number(name) - 1].filter((at) => Number.isInteger(at) && at >= 0 && at < table.width);
}

/** The submitter's choice. One that was made for a whole suite may not be meant for this file. */
export function chosenColumn(table: Columns, chosen: ChosenColumn | undefined): number | undefined {
  if (!chosen) return undefined;
  const columns = findChosen(table, chosen.name);
  const isByNumber = !table.header?.includes(String(chosen.name)) && /^\d+$/.test(`${chosen.name}`);
  if (chosen.isOptional && (columns.length === 0 || (isByNumber && table.header))) return undefined;
  if (columns.length > 1) refuseDoubt(table, columns);
  if (columns.length === 1) return columns[0];
  const cause = `The choice was ${spellColumn(chosen.name)}, but this file has ${found(table)}.`;
  return refuseWith(table, 'missing-column', cause, [...Array(table.width).keys()]);
}
