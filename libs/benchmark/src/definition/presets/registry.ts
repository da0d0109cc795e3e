import { agNews } from './ag-news.js';
import { conll2003 } from './conll.js';
import { glueDev8, glueDev9Columns, glueOfficial, sst2 } from './glue.js';
import { gsm8k } from './gsm8k.js';
import { mmluPro } from './mmlu-pro.js';
import { multi30k } from './multi30k.js';
import type { Preset } from './preset.js';
import { squad1, squad2 } from './squad.js';
import { superglue } from './superglue.js';

export const PRESETS: ReadonlyMap<string, Preset> = new Map([
  ['glue-dev-8', { title: 'GLUE dev sets, averaged over 8 tasks', tasks: glueDev8 }],
  ['glue-dev-9col', { title: 'GLUE dev sets, averaged over 9 columns', tasks: glueDev9Columns }],
  ['glue-official', { title: 'GLUE with its official metrics', tasks: glueOfficial }],
  ['superglue', { title: 'SuperGLUE with its official metrics', tasks: superglue }],
  ['sst-2', { title: 'SST-2 sentiment classification', tasks: sst2 }],
  ['squad-1.1', { title: 'SQuAD 1.1 question answering', tasks: squad1 }],
  ['squad-2.0', { title: 'SQuAD 2.0, with unanswerable questions', tasks: squad2 }],
  ['conll-2003', { title: 'CoNLL-2003 named entities', tasks: conll2003 }],
  ['multi30k', { title: 'Multi30k translation, German to English', tasks: multi30k }],
  ['ag-news', { title: 'AG News topic classification', tasks: agNews }],
  ['gsm8k', { title: 'GSM8K, as lm-evaluation-harness scores it', tasks: gsm8k }],
  ['mmlu-pro', { title: 'MMLU-Pro, with its subjects', tasks: mmluPro }],
]);
