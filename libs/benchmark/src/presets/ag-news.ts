import type { PresetTask } from './preset.js';

export const agNews: PresetTask[] = [];
