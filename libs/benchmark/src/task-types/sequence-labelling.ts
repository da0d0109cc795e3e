import type { TaskType } from './task-type.js';

export const sequenceLabelling = {
  takes: 'entities',
  keys: [],
  goldFiles: 1,
} as unknown as TaskType;
