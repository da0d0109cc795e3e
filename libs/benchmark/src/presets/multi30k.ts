import type { PresetTask } from './preset.js';

export const multi30k: PresetTask[] = [];
