import type { PresetTask } from './preset.js';

export const mmluPro: PresetTask[] = [
  {
    name: 'MMLU-Pro',
    type: 'multiple-choice',
    metrics: [{ id: 'accuracy' }],
    options: { extract: 'answer-is' },
    aliases: [],
    knownSizes: { test: 12_032 },
    usualSlices: [{ column: 'category' }, { column: 'subject' }],
    goldNames: ['test-00000-of-00001.parquet', 'test.jsonl', 'test.parquet'],
  },
];
