import type { TaskRules, TrackDefinition } from './definition.js';

/** The public part of a test set, as plain JSON. Nothing in it may depend on the gold labels. */
export interface Manifest {
  seeds: number;
  tasks: TaskManifest[];
}

export interface TaskManifest extends TaskRules {
  /** The number of examples, including those left out of scoring. */
  size: number;
  /** The ids, in an order that reveals nothing of the labels. Null if they are 0, 1, 2 and so on. */
  ids: string[] | null;
  /** Public facts that the task's type needs to check a file, such as sentence lengths. */
  inputs?: unknown;
  /** The names of the columns that slice the task. Their values are secret. */
  slices?: string[];
}

export const idOf = ({ ids }: TaskManifest, row: number): string => ids?.[row] ?? String(row);

export function tasksOfTrack<Task extends { name: string }>(
  tasks: Task[],
  track: TrackDefinition,
): Task[] {
  return tasks.filter(({ name }) => track.tasks.includes(name));
}
