import type { TaskType } from './task-type.js';

export const wordAnalogy = { takes: 'classes', keys: [], goldFiles: 1 } as unknown as TaskType;
