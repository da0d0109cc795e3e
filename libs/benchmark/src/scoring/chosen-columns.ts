import type { ChosenColumn, ColumnChoice, TaskManifest } from '../model/index.js';

/** What the submitter's choice says of one of a track's tasks. */
export function chosenFor(
  task: TaskManifest,
  tasks: TaskManifest[],
  choice: ColumnChoice | undefined,
): ChosenColumn | undefined {
  if (choice === undefined) return undefined;
  if (typeof choice !== 'object') return { name: choice, isOptional: tasks.length > 1 };
  const own = Object.entries(choice).find(([name]) => isTask(name, task));
  return own && { name: own[1], isOptional: false };
}

const isTask = (name: string, task: TaskManifest): boolean =>
  name.toLowerCase() === task.name.toLowerCase();
