import type { TaskType } from './task-type.js';

export const retrieval = { takes: 'rankings', keys: [], goldFiles: 1 } as unknown as TaskType;
