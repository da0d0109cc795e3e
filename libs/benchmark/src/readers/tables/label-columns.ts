/** Finds a column for each of a task's labels, in any order and case. */
import { columnKey, counted, quoteSome } from '@holdout/formats';
import { kindOfName } from '../column-names.js';
import type { Columns } from '../columns.js';
import { labelMatcher } from '../labels.js';
import { refuse } from '../refuse.js';

/** Columns whose names add the same words to a label, as `pred_joy` and `pred_fear` do. */
export interface LabelColumns {
  /** Those words: empty where the names are the labels themselves. */
  affix: string;
  /** For each label, the columns that are named after it. */
  ofLabel: number[][];
}

type Labelled = { labels?: readonly string[]; labelAliases?: readonly [string, string][] };

const SEPARATOR = /[\s_.:/-]/g;
/** Words that say only that a column is of a label. */
const NEUTRAL = /^(labels?|class|is|has)?$/;

/** The sets of columns that are named after labels, the fullest first. */
export function labelColumnSets({ header }: Columns, task: Labelled): LabelColumns[] {
  const { labels = [], labelAliases = [] } = task;
  const match = labelMatcher(labels, labelAliases);
  const byKey = new Map<string, number>([['', NaN]]);
  labels.map(columnKey).forEach((key, at) => byKey.set(key, byKey.has(key) ? NaN : at));
  // Tools rewrite punctuation in a column's name, as R does in `self.harm`.
  const labelOf = (name: string): number =>
    Number.isNaN(match(name)) ? (byKey.get(columnKey(name)) ?? NaN) : match(name);

  const sets = new Map<string, LabelColumns>();
  header?.forEach((name, column) => {
    const cuts = [...name.slice(0, 200).matchAll(SEPARATOR)].map(({ index }) => index);
    const [label, affix] =
      [
        [name, ''],
        ...cuts.flatMap((at) => [
          [name.slice(at + 1), name.slice(0, at)],
          [name.slice(0, at), name.slice(at + 1)],
        ]),
      ]
        .filter(([part]) => !Number.isNaN(labelOf(part)))
        .sort(([a], [b]) => b.length - a.length)
        .at(0) ?? [];
    if (label === undefined || affix === undefined) return;
    const set = sets.get(columnKey(affix)) ?? { affix, ofLabel: labels.map(() => []) };
    sets.set(columnKey(affix), set);
    set.ofLabel[labelOf(label)].push(column);
  });
  return [...sets.values()]
    .filter((set) => isUsualAffix(set.affix) || labelsFound(set) === labels.length)
    .sort((a, b) => labelsFound(b) - labelsFound(a));
}

/** Other words count only if every label has them: `not_toxic` is no column of `toxic`. */
const isUsualAffix = (words: string): boolean =>
  NEUTRAL.test(columnKey(words)) ||
  /^(score|prob|proba|probability|logit|p|true)s?$/.test(columnKey(words)) ||
  ['prediction', 'output', 'detail', 'gold'].includes(kindOfName(words));

export const labelsFound = ({ ofLabel }: LabelColumns): number =>
  ofLabel.filter(({ length }) => length > 0).length;

/** Each label's one column. The messages quote the labels, which are public, and no name from the file. */
export function columnOfEachLabel(
  table: Columns,
  { labels = [] }: Labelled,
  { ofLabel }: LabelColumns,
  adviceIfMissing: string,
): number[] {
  const missing = labels.filter((_, at) => ofLabel[at].length === 0);
  if (missing.length > 0) {
    const message = `This file has columns for some labels, but none for ${counted(missing.length, 'other')}: ${quoteSome(missing)}. ${adviceIfMissing}`;
    refuse(table, 'missing-column', message);
  }
  const repeated = labels.filter((_, at) => ofLabel[at].length > 1);
  if (repeated.length > 0) {
    const message = `Several columns are named after ${quoteSome(repeated)}. Keep one for each label.`;
    refuse(table, 'ambiguous-column', message);
  }
  return ofLabel.map(([column]) => column);
}
