import type { PresetTask } from './preset.js';

export const conll2003: PresetTask[] = [];
