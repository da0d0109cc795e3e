import { findColumns, type Problem } from '@holdout/formats';
import type { GoldRequest } from '../../model/index.js';
import { columnAt } from '../../readers/columns.js';
import { load } from '../../readers/files.js';
import { refuse } from '../../readers/refuse.js';
import type { LabelledTable } from '../../readers/tables/gold-columns.js';
import {
  columnOfEachLabel,
  labelColumnSets,
  labelsFound,
} from '../../readers/tables/label-columns.js';
import { joinColumns, listedSets, otherFlagColumns, withLabelHeader } from './layouts.js';

export const SET_NAMES = ['labels', 'label', 'gold_labels', 'gold_label'];

/** Opens a gold or training file, unless it is an ordinary table with a list in one column. */
export async function openSets(request: GoldRequest): Promise<LabelledTable | undefined> {
  const { task, limits } = request;
  const { labels = [], gold, audit } = task;
  if (gold.columns.label !== undefined) return undefined;
  const file = await load(request.source);
  const table = gold.header === false ? undefined : await withLabelHeader(file, task, limits);
  if (!table) {
    const listed = listedSets(file, task, SET_NAMES);
    return listed && { table: listed, warnings: [] };
  }

  const [set, ...others] = labelColumnSets(table, task);
  if (labelsFound(set) < labels.length && findColumns(table, SET_NAMES).length > 0)
    return undefined;
  if (others.some((other) => labelsFound(other) === labels.length)) {
    const message = 'Each label has several columns. Keep only those of the gold.';
    refuse(table, 'ambiguous-column', message);
  }
  const columns = columnOfEachLabel(table, task, set, 'Add them, or correct `labels`.');
  const declared = [
    ...Object.values(gold.columns),
    ...(gold.slices ?? []).map(({ column }) => column),
    ...(audit.text ?? []),
  ].map((column) => columnAt(table, column));
  if (declared.some((at) => at !== undefined && columns.includes(at))) {
    const message =
      "`columns` names a label's column, which would give its values away. Remove it.";
    refuse(table, 'ambiguous-column', message);
  }

  const unused = otherFlagColumns(table, [...columns, ...declared]);
  const message = `No label is named by column ${unused.join(', ')} (from 0), whose 0s and 1s are not scored. Check that \`labels\` lacks none.`;
  const warnings: Problem[] =
    unused.length > 0 ? [{ code: 'unused-columns', file: table.file, message }] : [];
  return { table: joinColumns(table, columns, labels), warnings };
}
