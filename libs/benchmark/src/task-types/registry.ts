import { classification } from './classification.js';
import { regression } from './regression.js';
import type { TaskType } from './task-type.js';

export const TASK_TYPES: ReadonlyMap<string, TaskType> = new Map([
  ['classification', classification as TaskType],
  ['regression', regression as TaskType],
]);

/** Types of the definition format that do not work yet. */
export const PLANNED_TYPES = [
  'extractive-qa',
  'sequence-labelling',
  'generation',
  'retrieval',
  'language-modelling',
  'word-similarity',
  'word-analogy',
];

export function typeOf({ type }: { type: string }): TaskType {
  const found = TASK_TYPES.get(type);
  if (!found) throw new Error(`This version of Holdout has no task type "${type}". Upgrade it.`);
  return found;
}
