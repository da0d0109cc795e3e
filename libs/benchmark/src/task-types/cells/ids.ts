import { counted, type ProblemList } from '@holdout/formats';
import { cleanId } from '../rows/ids.js';

/** Cleans the ids of a gold file, and reports those that are empty or repeated without quoting them. */
export function cleanGoldIds(
  rows: { id?: string; line?: number }[],
  noun: string,
  problems: ProblemList,
): string[] {
  const firstRows = new Map<string, number>();
  return rows.map(({ id: cell, line }, row) => {
    const id = cleanId(cell ?? String(row));
    const earlier = firstRows.get(id);
    const subject = `${noun} ${counted(row + 1)}`;
    if (id === '' || /\p{Cc}/u.test(id)) {
      problems.addForFile('bad-id', `${subject} has no id, or one with a control character.`, line);
    } else if (earlier !== undefined) {
      const message = `${subject} has the id of number ${counted(earlier + 1)}. Give each its own.`;
      problems.addForFile('repeated-ids', message, line);
    } else {
      firstRows.set(id, row);
    }
    return id;
  });
}

/** A manifest lists no ids that are only the positions from 0. */
export const listedIds = (ids: string[]): string[] | null =>
  ids.every((id, place) => id === String(place)) ? null : ids;
