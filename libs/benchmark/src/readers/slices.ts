/** Finds the cells of `columns.slices` for any type. `test-set/slices.ts` makes slices of them. */
import { quote } from '@holdout/formats';
import type { GoldFiles, SliceCells } from '../model/index.js';
import { type Columns, columnsNamed } from './columns.js';
import { refuse } from './refuse.js';

export type SliceReader = (cells: readonly string[]) => SliceCells;

/** Picks a row's slice cells, if the task has any. `taken` are the columns that cannot slice it. */
export function sliceReader(
  columns: Columns,
  { slices }: GoldFiles,
  taken: { id?: number; label?: number },
): SliceReader | undefined {
  const places = (slices ?? []).map(({ name, column, optional }) => {
    const alike =
      typeof column === 'number'
        ? [column].filter((at) => at < columns.width)
        : columnsNamed(columns, [column]);
    const exact = alike.filter((at) => columns.header?.[at] === column);
    const found = exact.length > 0 ? exact : alike;
    const fault =
      found.length > 1
        ? 'fits several columns. Give its position from 0, with a `name`.'
        : found.some((at) => at === taken.label)
          ? 'is the column of the labels, which its slices would give away. Remove it.'
          : found.some((at) => at === taken.id)
            ? 'is the column of the ids, so each example would be a slice. Remove it.'
            : undefined;
    if (!fault) return found.at(0);
    if (optional) return undefined;
    return refuse(columns, 'ambiguous-column', `${quote(name)} in \`columns.slices\` ${fault}`);
  });
  if (places.every((at) => at === undefined)) return undefined;
  return (cells) => places.map((at) => (at === undefined ? undefined : cells[at]));
}

/** The slice cells of an example that takes several rows. Some may be blank, but none may differ. */
export function commonCells(rows: SliceCells[], file: string, noun: string): SliceCells {
  return rows[0].map((first, at) => {
    const filled = new Set(rows.flatMap((cells) => cells[at]?.trim() || []));
    if (filled.size < 2) return [...filled].at(0) ?? first;
    const message =
      `The rows of one ${noun} differ in a column of \`columns.slices\`. A slice holds all of a ` +
      `${noun} or none of it, so give its rows the same value.`;
    return refuse({ file }, 'bad-slice', message);
  });
}
