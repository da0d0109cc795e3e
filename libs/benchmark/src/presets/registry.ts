import { glueDev8, glueDev9Columns, glueOfficial, sst2 } from './glue.js';
import { squad1, squad2 } from './squad.js';
import { conll2003 } from './conll.js';
import { multi30k } from './multi30k.js';
import { agNews } from './ag-news.js';
import type { PresetTask } from './preset.js';

export const PRESETS: ReadonlyMap<string, readonly PresetTask[]> = new Map([
  ['glue-dev-8', glueDev8],
  ['glue-dev-9col', glueDev9Columns],
  ['glue-official', glueOfficial],
  ['sst-2', sst2],
  ['squad-1.1', squad1],
  ['squad-2.0', squad2],
  ['conll-2003', conll2003],
  ['multi30k', multi30k],
  ['ag-news', agNews],
]);
