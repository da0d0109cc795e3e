import type { PresetTask } from './preset.js';

export const squad1: PresetTask[] = [
  {
    name: 'SQuAD',
    type: 'extractive-qa',
    metrics: [{ id: 'token-f1', rules: 'v1' }],
    report: [{ id: 'exact-match', rules: 'v1' }],
    aliases: ['squad-1.1', 'squad-v1.1', 'squad-1', 'squad-v1', 'squad'],
    knownSizes: { dev: 10_570 },
    goldNames: [
      'dev-v1.1.json',
      'plain_text/validation-00000-of-00001.parquet',
      'validation.jsonl',
      'validation.json',
    ],
  },
];

export const squad2: PresetTask[] = [
  {
    name: 'SQuAD',
    type: 'extractive-qa',
    metrics: [{ id: 'token-f1' }],
    report: [{ id: 'exact-match' }],
    aliases: ['squad-2.0', 'squad-v2.0', 'squad-2', 'squad-v2', 'squad'],
    knownSizes: { dev: 11_873 },
    goldNames: [
      'dev-v2.0.json',
      'squad_v2/validation-00000-of-00001.parquet',
      'validation.jsonl',
      'validation.json',
    ],
  },
];
