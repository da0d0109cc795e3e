import type { PresetTask } from './preset.js';

/** One of lm-evaluation-harness's two scores, under its name there. Both compare texts, not values. */
const harness = (extract: string): NonNullable<PresetTask['metrics']> => [
  { id: 'exact-match', name: extract, extract, normalise: 'gsm8k' },
];

export const gsm8k: PresetTask[] = [
  {
    name: 'GSM8K',
    type: 'short-answer',
    metrics: harness('flexible-extract'),
    report: harness('strict-match'),
    options: { extract: 'flexible-extract' },
    aliases: [],
    knownSizes: { test: 1319 },
    goldNames: ['main/test-00000-of-00001.parquet', 'test.jsonl', 'test.parquet'],
  },
];
