import type { MetricDefinition } from '../define.js';
import { bleu } from './bleu.js';
import { chrf, chrfPlusPlus } from './chrf.js';
import { cer, ter, wer } from './error-rates.js';
import { rouge1, rouge2, rougeL, rougeLsum } from './rouge.js';

export const TEXT_METRICS: MetricDefinition<'texts'>[] = [
  bleu,
  chrf,
  chrfPlusPlus,
  rouge1,
  rouge2,
  rougeL,
  rougeLsum,
  wer,
  cer,
  ter,
];
