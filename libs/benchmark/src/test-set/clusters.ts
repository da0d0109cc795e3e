import { InputError } from '@holdout/formats';
import type { TaskDefinition } from '../definition/definition.js';

/** The groups of a task's rows that are resampled together. They are as secret as the labels. */
export interface Clusters {
  /** Sorted. Unlike its number, a cluster's id stays the same when other clusters come or go. */
  ids: string[];
  /** Each row's place in `ids`. */
  of: number[];
}

/** Numbers the clusters that a task's type found in `file`, and refuses to drop declared ones. */
export function numberClusters(
  task: TaskDefinition,
  file: string,
  ofRows: string[] | undefined,
): Clusters | null {
  if (!ofRows) {
    if (task.gold.columns.cluster === undefined) return null;
    const message =
      '`columns.cluster` is set, but this file has no such column. Write the gold as a table ' +
      'that has one, or remove the key.';
    throw new InputError({ code: 'missing-column', file, message });
  }
  const ids = [...new Set(ofRows)].sort();
  if (ids.length === 1) {
    const message =
      'All rows are in one cluster, which leaves nothing to resample. Correct `columns.cluster`, or remove it.';
    throw new InputError({ code: 'one-cluster', file, message });
  }
  const places = new Map(ids.map((id, place) => [id, place]));
  return { ids, of: ofRows.map((id) => places.get(id) ?? 0) };
}
