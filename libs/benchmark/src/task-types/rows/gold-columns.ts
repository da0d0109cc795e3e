import {
  columnKey,
  findColumns,
  InputError,
  type Limits,
  parseNumber,
  type Problem,
  quote,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { GoldFiles, GoldLayout } from '../../definition/definition.js';
import { clusterColumn } from '../cells/clusters.js';
import { countsRows, ID_NAMES, unnamedColumns } from './ids.js';

export interface GoldColumns {
  table: Table;
  label: number;
  /** Without one, a row's id is its position. */
  id: number | undefined;
  cluster: number | undefined;
  warnings: Problem[];
}

export const LABEL_NAMES = ['label', 'gold_label'];

/** Opens a gold file and finds its columns. A header may be a row of data, so none is quoted. */
export async function openGold(
  gold: GoldFiles,
  source: Source,
  limits: Limits,
  isLabel: (cell: string) => boolean,
): Promise<GoldColumns> {
  const { columns, layout } = gold;
  const labelNames =
    typeof columns.label === 'string'
      ? [columns.label]
      : [...LABEL_NAMES, ...(layout?.labelName ? [layout.labelName] : [])];
  const headerNames = [
    ...labelNames,
    ...(typeof columns.id === 'string' ? [columns.id] : ID_NAMES),
    ...(typeof columns.cluster === 'string' ? [columns.cluster] : []),
  ];
  let table = await readTable(source, { limits, headerNames, header: gold.header });

  const warnings: Problem[] = [];
  const warn = (code: string, message: string): void => {
    warnings.push({ code, file: table.file, message });
  };
  if (typeof columns.label === 'number' && gold.header === undefined && !table.header) {
    if (isLabel(table.firstRow?.cells[columns.label] ?? '')) {
      warn(
        'no-header',
        'The first row was read as an example. If it is a header, set `header: true`.',
      );
    } else {
      table = await readTable(source, { limits, headerNames, header: true });
    }
  }
  if (table.titleRows > 0) {
    warn('title-skipped', 'The rows above the table were taken for a title and skipped.');
  }

  const isIndexAndLabel =
    columns.label === undefined && !table.header && table.width === 2 && countsRows(table, 0);
  const label =
    columns.label !== undefined
      ? declaredColumn(table, 'label', columns.label)
      : isIndexAndLabel
        ? 1
        : labelColumn(table, gold, labelNames);
  const cluster = clusterColumn(table, gold, label);

  if (columns.id !== undefined) {
    const id = declaredColumn(table, 'id', columns.id);
    if (id === label)
      refuse(table, 'ambiguous-column', '`columns` has one column as id and label.');
    return { table, label, id, cluster, warnings };
  }
  if (isIndexAndLabel) return { table, label, id: 0, cluster, warnings };

  // A data set's own ids, such as QQP's, are not what its submissions are numbered by.
  const isOriginal =
    layout?.labelName !== undefined && findColumns(table, [layout.labelName]).includes(label);
  const id = findColumns(table, isOriginal ? ['index', 'idx'] : ID_NAMES).find(
    (at) => at !== label,
  );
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
    ![id, label, cluster].includes(at) &&
    /(id|idx|index)$/.test(columnKey(name)) &&
    !countsRows(table, at);
  const rival = isOriginal ? -1 : (table.header?.findIndex(mayHoldIds) ?? -1);
  if (rival >= 0) {
    const used = id === undefined ? "the rows' positions" : `from column ${id}`;
    warn(
      'ids-assumed',
      `The ids are ${used}. If they are in column ${rival} (from 0), set \`columns.id\`.`,
    );
  }
  return { table, label, id, cluster, warnings };
}

/** An original has text beside its labels. Numbers there would be ids. */
export function isHeaderlessOriginal(table: Table, { headerless }: GoldLayout): boolean {
  const isText = (cell: string, at: number): boolean =>
    at !== headerless?.label && Number.isNaN(parseNumber(cell, true));
  return !table.header && table.width === headerless?.width && !!table.firstRow?.cells.some(isText);
}

function labelColumn(table: Table, { layout }: GoldFiles, names: string[]): number {
  if (layout?.headerless && isHeaderlessOriginal(table, layout)) return layout.headerless.label;
  if (!table.header && table.width === 1) return 0;
  const found = findColumns(table, names);
  if (found.length === 1) return found[0];
  const fix = 'Set `columns.label` to its name, or to its position from 0.';
  return found.length > 1
    ? refuse(
        table,
        'ambiguous-column',
        `Columns ${found.join(' and ')} could each hold the label. ${fix}`,
      )
    : refuse(
        table,
        'missing-column',
        `No column is named ${names.join(' or ')}. ${fix} Note that published test files have no labels.`,
      );
}

function declaredColumn(table: Table, key: string, column: string | number): number {
  if (typeof column === 'number') {
    if (column < table.width) return column;
    const message = `\`columns.${key}\` is ${column}, but the columns go from 0 to ${table.width - 1}.`;
    return refuse(table, 'missing-column', message);
  }
  const alike = findColumns(table, [column]);
  const found = alike.length > 1 ? alike.filter((at) => table.header?.[at] === column) : alike;
  if (found.length === 1) return found[0];
  const [code, cause] =
    alike.length > 1 ? ['ambiguous-column', 'More than one'] : ['missing-column', 'No'];
  return refuse(
    table,
    code,
    `${cause} column is named ${quote(column)}. Correct \`columns.${key}\`, or give a position from 0.`,
  );
}

function refuse({ file }: Table, code: string, message: string): never {
  throw new InputError({ code, file, message });
}
