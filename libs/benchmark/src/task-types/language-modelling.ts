import type { TaskType } from './task-type.js';

export const languageModelling = {
  takes: 'likelihoods',
  keys: [],
  goldFiles: 1,
} as unknown as TaskType;
