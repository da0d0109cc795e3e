import type { TaskType } from './task-type.js';

export const generation = { takes: 'texts', keys: [], goldFiles: 1 } as unknown as TaskType;
