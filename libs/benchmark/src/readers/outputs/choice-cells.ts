import { isJsonObject } from '@holdout/formats';
import { listIn, nestedValue, textsOf } from '../columns.js';

/** Names of a column that lists each question's choices. */
export const CHOICES_NAMES = ['choices', 'options', 'endings'];

/** A list, or ARC's object with a list under `text`. */
export function choicesInCell(cell = ''): string[] {
  const value = nestedValue(cell);
  if (isJsonObject(value)) return Array.isArray(value.text) ? textsOf(value.text) : [];
  return cell.trimStart().startsWith('[') ? listIn(cell) : [];
}

export const withoutEmptyEnd = (cells: string[]): string[] =>
  cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);
