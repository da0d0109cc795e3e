import type { Slice, SliceScore, Sort } from '@holdout/backend';
import { quoteSome } from '@holdout/formats';
import type { View } from '@holdout/rules';
import type { DataSource } from 'typeorm';
import { releaseSlices } from '../../benchmarks/results/release.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { BoardSlice } from './leaderboard.schemas.js';

/** Every entry that has a task has all of its slices, so each task's leader tells which there are. */
const SLICES_OF_LEADERS = `
  SELECT sc.slice, st.sort
  FROM standings st
  JOIN slice_scores sc ON sc.evaluation_id = st.evaluation_ids[1] AND sc.part = $2
  WHERE st.board_id = $1 AND st.scope = 'all' AND st.sort = ANY ($3)
  ORDER BY array_position($3, st.sort), sc.position`;

/** The slices of these tasks that the view's reader may rank the board by. */
export async function slicesOn(
  db: DataSource,
  boardId: string,
  view: View,
  tasks: string[],
): Promise<BoardSlice[]> {
  const sorts = tasks.map((task) => `task:${task}`);
  const rows = await db.query<(Pick<SliceScore, 'slice'> & { sort: Sort })[]>(SLICES_OF_LEADERS, [
    boardId,
    view.part,
    sorts,
  ]);
  return releaseSlices(view, rows)
    .filter(({ slice, sort }) => sort === `task:${slice.task}`)
    .map(({ slice }) => ({ sort: spellings(slice)[0], ...slice }));
}

/** The ways to name a slice in `sort`, the full one first. */
const spellings = ({ task, column, value }: Slice): string[] =>
  [`slice:${task}:`, `${task}:`, 'slice:', ''].map((prefix) => `${prefix}${column}=${value}`);

export const mayNameSlice = (sort: string): boolean => sort.includes('=');

/** The stored order that `name` means, if any. */
export function storedSort(name: string, tasks: string[]): Sort | undefined {
  if (name === 'median' || name === 'mean') return name;
  const task = [name, name.replace(/^task:/, '')].find((candidate) => tasks.includes(candidate));
  return task === undefined ? undefined : `task:${task}`;
}

/** `slices` are those that the reader may see, so a hidden one is refused as an unknown one is. */
export function sliceSort(name: string, tasks: string[], slices: BoardSlice[]): BoardSlice {
  const meant = slices.filter((slice) => spellings(slice).includes(name));
  if (meant.length === 1) return meant[0];
  const some = (among: BoardSlice[]): string =>
    quoteSome(
      among.map(({ sort }) => sort),
      5,
    );
  const detail =
    meant.length > 1
      ? `sort: several tasks have that slice. Give one of ${some(meant)}.`
      : `sort: give median, mean or one of the tasks ${quoteSome(tasks, 20)}` +
        (slices.length > 0 ? `, or one of the slices ${some(slices)}.` : '.') +
        (slices.length === 0 && mayNameSlice(name) ? ' This board shows no slices.' : '');
  throw new ApiError(400, 'invalid-request', detail);
}
