import type { TaskType } from './task-type.js';

export const extractiveQa = { takes: 'answers', keys: [], goldFiles: 1 } as unknown as TaskType;
