import type { TaskType } from './task-type.js';

export const wordSimilarity = { takes: 'numbers', keys: [], goldFiles: 1 } as unknown as TaskType;
