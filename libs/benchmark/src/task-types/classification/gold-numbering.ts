import { findColumns, InputError } from '@holdout/formats';
import type { TaskDefinition } from '../../model/index.js';
import { withoutFastText } from '../../readers/fasttext.js';
import { isClassNumber, labelKey, labelMatcher } from '../../readers/labels.js';
import { type GoldColumns, isHeaderlessOriginal } from '../../readers/tables/gold-columns.js';

type Aliases = [string, string][];

/** Finds the position of the label that a cell of this file means, or NaN. */
export function goldMatcher(task: TaskDefinition, columns: GoldColumns): (cell: string) => number {
  const { labels = [], labelAliases: aliases = [] } = task;
  const numbered = goldNumbering(task, columns);
  const named = aliases.filter(([alias]) => !isClassNumber(alias));
  return labelMatcher(labels, numbered ? [...named, ...numbered] : aliases);
}

/**
 * Finds what a gold file's class numbers mean, if the file or the preset says so. This overrides the
 * task's aliases. A numbering that had to be assumed is added to the warnings.
 */
function goldNumbering(task: TaskDefinition, columns: GoldColumns): Aliases | undefined {
  const { labels = [], labelAliases: aliases = [] } = task;
  const { layout = {} } = task.gold;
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
  const numbers = classNumbersIn(columns, aliases);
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

function classNumbersIn({ table, label }: GoldColumns, aliases: Aliases): string[] {
  const spellings = new Set<string>();
  table.forEachRow((cells) => spellings.add(cells[label]));
  for (const [alias] of aliases) if (!isClassNumber(alias)) spellings.delete(alias);
  return [...spellings].map(withoutFastText).filter(isClassNumber).map(labelKey);
}
