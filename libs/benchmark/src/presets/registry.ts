import { glueDev8, glueDev9Columns, glueOfficial } from './glue.js';
import type { PresetTask } from './preset.js';

export const PRESETS: ReadonlyMap<string, readonly PresetTask[]> = new Map([
  ['glue-dev-8', glueDev8],
  ['glue-dev-9col', glueDev9Columns],
  ['glue-official', glueOfficial],
]);
