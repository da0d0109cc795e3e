import {
  columnKey,
  findColumns,
  parseNumber,
  type Problem,
  quote,
  readTable,
  type Table,
} from '@holdout/formats';
import type { GoldFiles, GoldLayout, GoldRequest } from '../../model/index.js';
import { clusterColumn } from '../clusters.js';
import { columnAt, namesAmong, onlyColumn } from '../columns.js';
import { fromFastText } from '../fasttext.js';
import { countsRows, ID_NAMES, unnamedColumns } from '../ids.js';
import { refuse } from '../refuse.js';
import { type SliceReader, sliceReader } from '../slices.js';

export interface GoldColumns {
  table: Table;
  label: number;
  /** The column of ids. Without one, a row's id is its position. */
  id: number | undefined;
  cluster: number | undefined;
  slicesOf?: SliceReader;
  warnings: Problem[];
}

/** A table whose last column has the labels. */
export interface LabelledTable {
  table: Table;
  warnings: Problem[];
}

export const LABEL_NAMES = ['label', 'gold_label'];

/** A task type's own names for the gold's columns, beside those that all types know. */
export interface GoldNames {
  label?: string[];
  /** These count only where no column has a usual name for ids. */
  id?: string[];
  /** Opens a file whose labels no one name finds. It returns nothing for an ordinary table. */
  open?(request: GoldRequest): Promise<LabelledTable | undefined>;
}

/** Opens a gold file and finds its columns. A header may be a row of data, so none is quoted. */
export async function openGold(
  request: GoldRequest,
  isLabel: (cell: string) => boolean,
  own: GoldNames = {},
): Promise<GoldColumns> {
  const {
    task: { gold, nested },
    source: file,
    limits,
  } = request;
  const { columns, layout } = gold;
  const source = columns.label === undefined ? await fromFastText(file, limits) : file;
  const labelNames =
    typeof columns.label === 'string'
      ? [columns.label]
      : namesAmong(...LABEL_NAMES, ...(own.label ?? []), layout?.labelName);
  const headerNames = [
    ...labelNames,
    ...(typeof columns.id === 'string' ? [columns.id] : ID_NAMES),
    ...namesAmong(columns.cluster, columns.group),
  ];
  const opened = await own.open?.({ ...request, source });
  let table =
    opened?.table ??
    (await readTable(source, { limits, headerNames, header: gold.header, nested }));

  const warnings = opened?.warnings ?? [];
  const warn = (code: string, message: string): void => {
    warnings.push({ code, file: table.file, message });
  };
  if (typeof columns.label === 'number' && gold.header === undefined && !table.header) {
    if (isLabel(table.firstRow?.cells[columns.label] ?? '')) {
      const message =
        'The first row was read as an example. If it is a header, set `header: true`.';
      warn('no-header', message);
    } else {
      table = await readTable(source, { limits, headerNames, header: true });
    }
  }
  if (table.titleRows > 0) {
    warn('title-skipped', 'The rows above the table were taken for a title and skipped.');
  }

  const isIndexAndLabel =
    !opened &&
    columns.label === undefined &&
    !table.header &&
    table.width === 2 &&
    countsRows(table, 0);
  const label = opened
    ? table.width - 1
    : columns.label !== undefined
      ? declaredColumn(table, 'label', columns.label)
      : isIndexAndLabel
        ? 1
        : labelColumn(table, gold, labelNames);
  const cluster = clusterColumn(table, gold, label);
  const withId = (id: number | undefined): GoldColumns => {
    const slicesOf = sliceReader(table, gold, { id, label });
    return { table, label, id, cluster, slicesOf, warnings };
  };

  if (columns.id !== undefined) {
    const id = declaredColumn(table, 'id', columns.id);
    if (id === label)
      refuse(table, 'ambiguous-column', '`columns` has one column as id and label.');
    return withId(id);
  }
  if (isIndexAndLabel) return withId(0);

  // Submissions are not numbered by a data set's own ids, such as QQP's.
  const isOriginal =
    layout?.labelName !== undefined && findColumns(table, [layout.labelName]).includes(label);
  const id = [isOriginal ? ['index', 'idx'] : ID_NAMES, own.id ?? []]
    .flatMap((names) => findColumns(table, names))
    .find((at) => at !== label);
  const unnamed = unnamedColumns(table).find(
    (at) => at !== label && at !== cluster && !countsRows(table, at),
  );
  if (id === undefined && unnamed !== undefined) {
    const message =
      'An unnamed column, as pandas writes for its index, does not count the rows in order. ' +
      `If it holds the ids, set \`columns: { id: ${unnamed} }\`. Otherwise remove it.`;
    refuse(table, 'ambiguous-column', message);
  }
  const mayHoldIds = (name: string, at: number): boolean =>
    ![id, label, cluster, columnAt(table, columns.group)].includes(at) &&
    !(nested && name.includes('.')) &&
    !gold.slices?.some(({ column }) => columnAt(table, column) === at) &&
    /(id|idx|index)$/.test(columnKey(name)) &&
    !countsRows(table, at);
  const rival = isOriginal ? -1 : (table.header?.findIndex(mayHoldIds) ?? -1);
  if (rival >= 0) {
    const used = id === undefined ? "the rows' positions" : `from column ${id}`;
    const message = `The ids are ${used}. If they are in column ${rival} (from 0), set \`columns.id\`.`;
    warn('ids-assumed', message);
  }
  return withId(id);
}

/** Whether this is the data set's original file. That has text beside its labels, not numeric ids. */
export function isHeaderlessOriginal(table: Table, { headerless }: GoldLayout): boolean {
  const isText = (cell: string, at: number): boolean =>
    at !== headerless?.label && Number.isNaN(parseNumber(cell, true));
  return !table.header && table.width === headerless?.width && !!table.firstRow?.cells.some(isText);
}

function labelColumn(table: Table, { layout }: GoldFiles, names: string[]): number {
  if (layout?.headerless && isHeaderlessOriginal(table, layout)) return layout.headerless.label;
  if (!table.header && table.width === 1) return 0;
  const fix = 'Set `columns.label` to its name, or to its position from 0.';
  const ifNone = `No column is named ${[...new Set(names)].join(' or ')}. ${fix} Note that published test files have no labels.`;
  return onlyColumn(table, findColumns(table, names), 'label', fix, ifNone);
}

function declaredColumn(table: Table, key: string, column: string | number): number {
  const found = columnAt(table, column);
  if (found !== undefined) return found;
  if (typeof column === 'number') {
    const message = `\`columns.${key}\` is ${column}, but the columns go from 0 to ${table.width - 1}.`;
    refuse(table, 'missing-column', message);
  }
  const isRepeated = findColumns(table, [column]).length > 1;
  const message = `${isRepeated ? 'More than one' : 'No'} column is named ${quote(column)}. Correct \`columns.${key}\`, or give a position from 0.`;
  return refuse(table, isRepeated ? 'ambiguous-column' : 'missing-column', message);
}
