import { columnKey } from '@holdout/formats';
import type { PredictionRequest } from '../../model/index.js';
import { type Choice, chooseColumn, type ValueNames } from '../../readers/choose-column.js';
import { refuseDoubt } from '../../readers/column-doubts.js';
import { type Columns, columnsNamed } from '../../readers/columns.js';
import { labelKey } from '../../readers/labels.js';
import { TAG_NAMES } from './read-gold.js';
import { IGNORED, splitTag } from './tags.js';

export const TAG_COLUMN = {
  names: [
    ...['predicted_tags', 'pred_tags', 'predicted_tag', 'pred_tag'],
    ...['predicted_labels', 'pred_labels'],
  ],
  fallbackNames: TAG_NAMES,
} satisfies ValueNames;

const CONFIDENCE = /^-?\d*[.,]\d+(e-?\d+)?$/;

/**
 * The predicted tags in a file of one token a line, given its first rows. Unless a name says
 * otherwise they are in the last column that is no confidence, as for conlleval.
 */
export function chooseTagColumn(
  table: Columns,
  rows: string[][],
  { task, column: chosen }: PredictionRequest,
): Choice {
  const aliases = new Map(task.labelAliases?.map(([alias, tag]) => [labelKey(alias), tag]));
  /** The entity types in a column, or nothing if it holds other things than tags. */
  const typesIn = (column: number): string[] | undefined => {
    const cells = rows.map((row) => row[column] ?? '').filter((cell) => cell !== IGNORED);
    const tags = cells.flatMap((cell) => splitTag(aliases.get(labelKey(cell)) ?? cell) ?? []);
    if (tags.length <= 0.8 * cells.length) return undefined;
    return [...new Set(tags.filter(({ prefix }) => prefix).map(({ type }) => columnKey(type)))];
  };
  const last = Math.max(
    0,
    rows[0].findLastIndex((cell) => !CONFIDENCE.test(cell)),
  );
  // CoNLL-2003 has a column of chunks too, such as B-NP, which shares no type with the entities.
  const fits = (column: number): boolean => {
    const [types, usual = []] = [typesIn(column), typesIn(last)];
    if (!types || table.header || types.length === 0 || usual.length === 0) return !!types;
    return types.some((type) => usual.includes(type));
  };
  const named = columnsNamed(table, TAG_NAMES);
  const candidates = [...Array(table.width).keys()];
  const usual = named.length > 0 ? undefined : last;
  const choice = chooseColumn({ ...TAG_COLUMN, table, candidates, fits, usual, chosen });
  // A column named only as tags is likely a copy of the gold, if more tags follow it.
  const later = candidates.filter((at) => at > choice.value && fits(at));
  const isLikelyGold = named.includes(choice.value) && choice.warnings.length > 0;
  return isLikelyGold && later.length > 0 ? refuseDoubt(table, [choice.value, ...later]) : choice;
}
