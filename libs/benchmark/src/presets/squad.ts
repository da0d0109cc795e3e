import type { PresetTask } from './preset.js';

export const squad1: PresetTask[] = [];
export const squad2: PresetTask[] = [];
