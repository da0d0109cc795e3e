/** Reads `columns.group`: the rows that some metrics judge together, such as a question's answers. */
import { InputError, type Limits } from '@holdout/formats';
import { type ImportedGold, positionsIn, type TaskDefinition } from '../../model/index.js';
import { goldColumn } from '../columns.js';
import { refuse } from '../refuse.js';
import type { GoldColumns } from './gold-columns.js';
import { readRowGold, type RowGold } from './read-gold.js';

const NO_GROUP = {
  code: 'missing-group',
  message: 'This row has no group. Give it one, or correct `columns.group`.',
};

/** Adds each row's group to the gold. Where the task has no clusters, the groups are its clusters. */
export function withGroups<Label>(
  imported: ImportedGold<RowGold<Label>>,
  columns: GoldColumns,
  task: TaskDefinition,
  limits: Limits,
): ImportedGold<RowGold<Label>> {
  const { table } = columns;
  const column = goldColumn(table, 'group', task.gold.columns.group, []);
  if (column === undefined) return imported;
  if (column === columns.label || column === columns.id) {
    const message =
      '`columns.group` is the column of the labels or of the ids. Give the one that says which ' +
      'rows are judged together, such as their question.';
    refuse(table, 'ambiguous-column', message);
  }
  if (task.nested !== undefined) checkOwnIds(columns, column);

  const names = groupNames(columns, column, limits);
  const { clusters = names } = imported;
  const clusterOf = new Map(names.map((name, row) => [name, clusters[row]]));
  if (names.some((name, row) => clusterOf.get(name) !== clusters[row])) {
    const message =
      'The rows of one group differ in `columns.cluster` or `columns.split`. A group is judged ' +
      'whole, so give its rows the same value, and each group an id of its own.';
    refuse(table, 'bad-group', message);
  }
  const groups = positionsIn([...clusterOf.keys()], names);
  return { ...imported, gold: { ...imported.gold, groups }, clusters };
}

/** The column is read as clusters are, which cleans its cells and puts them in the manifest's order. */
function groupNames(columns: GoldColumns, cluster: number, limits: Limits): string[] {
  try {
    return readRowGold({ ...columns, cluster }, { read: () => 0 }, limits).clusters ?? [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const isEmpty = (code: string): boolean => code === 'missing-cluster';
    throw new InputError(
      error.problems.map((one) => (isEmpty(one.code) ? { ...one, ...NO_GROUP } : one)),
    );
  }
}

/** If each passage numbered its questions from 0, all first questions would become one group. */
function checkOwnIds({ table }: GoldColumns, column: number): void {
  if (!/^(?!root\.).+\./.test(table.header?.[column] ?? '')) return;
  const lineOf = new Map<string, number>();
  table.forEachRow((cells, line) => {
    if ((lineOf.get(cells[column]) ?? line) !== line) {
      const message =
        'A value of `columns.group` occurs in two of the outermost objects. Give each group an ' +
        'id that no other in the file has.';
      refuse(table, 'bad-group', message);
    }
    if (cells[column] !== '') lineOf.set(cells[column], line);
  });
}
