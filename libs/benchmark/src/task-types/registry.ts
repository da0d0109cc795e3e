import { classification } from './classification.js';
import { extractiveQa } from './extractive-qa.js';
import { sequenceLabelling } from './sequence-labelling.js';
import { generation } from './generation.js';
import { retrieval } from './retrieval.js';
import { languageModelling } from './language-modelling.js';
import { wordSimilarity } from './word-similarity.js';
import { wordAnalogy } from './word-analogy.js';
import { regression } from './regression.js';
import type { TaskType } from './task-type.js';

export const TASK_TYPES: ReadonlyMap<string, TaskType> = new Map([
  ['classification', classification as TaskType],
  ['regression', regression as TaskType],
  ['extractive-qa', extractiveQa as TaskType],
  ['sequence-labelling', sequenceLabelling as TaskType],
  ['generation', generation as TaskType],
  ['retrieval', retrieval as TaskType],
  ['language-modelling', languageModelling as TaskType],
  ['word-similarity', wordSimilarity as TaskType],
  ['word-analogy', wordAnalogy as TaskType],
]);

export function typeOf({ type }: { type: string }): TaskType {
  const found = TASK_TYPES.get(type);
  if (!found) throw new Error(`This version of Holdout has no task type "${type}". Upgrade it.`);
  return found;
}
