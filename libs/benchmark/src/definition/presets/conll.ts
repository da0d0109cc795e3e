import type { PresetTask } from './preset.js';

/** The entity types, in the order of Hugging Face's class numbers. */
const TYPES = ['PER', 'ORG', 'LOC', 'MISC'];

/** The default mode is the shared task's own, and reads the original IOB1 and later IOB2 copies alike. */
export const conll2003: PresetTask[] = [
  {
    name: 'CoNLL-2003',
    type: 'sequence-labelling',
    labels: TYPES,
    metrics: [{ id: 'entity-f1' }],
    report: [{ id: 'entity-precision' }, { id: 'entity-recall' }],
    aliases: ['conll03', 'conll-2003', 'ner'],
    knownSizes: { dev: 3250, test: 3453 },
    layout: {
      labelName: 'ner_tags',
      exportedClasses: ['O', ...TYPES.flatMap((type) => [`B-${type}`, `I-${type}`])],
    },
    goldNames: [
      'eng.testb',
      'test.txt',
      'test.conll',
      'test-00000-of-00001.parquet',
      'test/0000.parquet',
      'test.jsonl',
      'test.json',
    ],
  },
];
