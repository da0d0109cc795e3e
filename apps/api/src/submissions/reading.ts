import type { ReadingOptions } from '@holdout/benchmark';
import { z } from 'zod';
import { ApiError, parseOrRefuse } from '../platform/http/api-error.js';

const FOR_TASK = 'column.';

export const columnField = z.string().trim().min(1, 'must name a column').max(200);

/** Splits an upload's text parts into those that choose a column for one task, and the rest. */
export function splitTaskColumns(
  parts: Record<string, string>,
): [byTask: Record<string, string>, others: Record<string, string>] {
  const all = Object.entries(parts);
  const own = Object.fromEntries(all.filter(([key]) => key.startsWith(FOR_TASK)));
  const byTask = Object.entries(parseOrRefuse(z.record(z.string().max(200), columnField), own))
    // Sorted, so that a retry is the same submission in whichever order its parts come.
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, column]) => [key.slice(FOR_TASK.length), column] as const);
  const others = all.filter(([key]) => !key.startsWith(FOR_TASK));
  return [Object.fromEntries(byTask), Object.fromEntries(others)];
}

export function readingOf(
  column: string | undefined,
  byTask: Record<string, string>,
): ReadingOptions {
  if (Object.keys(byTask).length === 0) return column === undefined ? {} : { column };
  if (column === undefined) return { column: byTask };
  const detail = 'Send either `column` for all tasks, or `column.TASK` for each that needs one.';
  throw new ApiError(400, 'invalid-request', detail);
}
