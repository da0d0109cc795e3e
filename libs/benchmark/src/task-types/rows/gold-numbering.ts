import { findColumns, InputError } from '@holdout/formats';
import type { GoldLayout } from '../../definition/definition.js';
import { isClassNumber, labelKey, labelMatcher } from '../labels.js';
import { type GoldColumns, isHeaderlessOriginal } from './gold-columns.js';

type Aliases = [string, string][];

/** Finds the position of the label that a cell of this file means, or NaN. */
export function goldMatcher(
  columns: GoldColumns,
  labels: string[],
  aliases: Aliases,
  layout?: GoldLayout,
): (cell: string) => number {
  const numbered = goldNumbering(columns, labels, aliases, layout);
  const named = aliases.filter(([alias]) => !isClassNumber(alias));
  return labelMatcher(labels, numbered ? [...named, ...numbered] : aliases);
}

/**
 * What a gold file's class numbers stand for, where the file or the preset knows better than the
 * task's aliases. A reading that is presumed is added to the warnings.
 */
function goldNumbering(
  columns: GoldColumns,
  labels: string[],
  aliases: Aliases,
  layout: GoldLayout = {},
): Aliases | undefined {
  const { table, label, warnings } = columns;
  const { file } = table;
  const declared = labelMatcher(labels, aliases);
  const isDeclared = (text: string): boolean => !Number.isNaN(declared(text));
  const numbered = (names: readonly string[], first: number): Aliases =>
    names.map((name, at) => [String(first + at), labels[declared(name)]]);

  const own = table.classNames?.get(table.header?.[label] ?? '');
  if (own?.every(isDeclared)) return numbered(own, 0);

  const exported = layout.exportedClasses;
  if (!exported?.every((name) => labels.includes(name))) return undefined;
  const numbers = classNumbersIn(columns);
  if (numbers.length === 0) return undefined;
  const asExport = (sign: string): Aliases => {
    const message =
      `This file has ${sign}, so they were read in the order of Hugging Face's export of the ` +
      'data set. If they follow another, declare it in `labelAliases`.';
    warnings.push({ code: 'exported-classes', file, message });
    return numbered(exported, 0);
  };

  if (!layout.originalCountsFromOne) {
    // Only an export is known to number the classes in the preset's order, and `idx` marks one.
    const isExport =
      findColumns(table, ['idx']).length > 0 && !aliases.some(([alias]) => isClassNumber(alias));
    return isExport ? asExport('an `idx` column and class numbers') : undefined;
  }

  const hasZero = numbers.includes('0');
  const hasLast = numbers.includes(String(exported.length));
  if (hasZero !== hasLast && numbers.every(isDeclared)) return undefined;
  if (hasZero && !hasLast) return asExport('class numbers from 0');
  if (!hasZero && (hasLast || isHeaderlessOriginal(table, layout))) return numbered(exported, 1);
  const message =
    "The data set's original numbers the classes from 1 and Hugging Face's export from 0, and this " +
    `file fits ${hasZero ? 'neither' : 'both'}. Write the names of the classes.`;
  throw new InputError({ code: 'class-numbers', file, message });
}

function classNumbersIn({ table, label }: GoldColumns): string[] {
  const spellings = new Set<string>();
  table.forEachRow((cells) => spellings.add(cells[label]));
  return [...spellings].filter(isClassNumber).map(labelKey);
}
