import type { GoldLayout } from '../../model/index.js';
import type { PresetTask } from './preset.js';

const TOPICS = ['World', 'Sports', 'Business', 'Sci/Tech'];

/** The original is `"3","title","text"`. Kaggle's copy adds a header. */
const layout: GoldLayout = {
  headerless: { width: 3, label: 0, text: [1, 2] },
  textNames: [['text'], ['Title', 'Description']],
  labelName: 'Class Index',
  exportedClasses: TOPICS,
  originalCountsFromOne: true,
};

export const agNews: PresetTask[] = [
  {
    name: 'AG-News',
    type: 'classification',
    labels: TOPICS,
    labelAliases: Object.fromEntries(TOPICS.map((topic, at) => [at + 1, topic])),
    metrics: [{ id: 'accuracy' }],
    report: [{ id: 'macro-f1' }],
    aliases: [],
    knownSizes: { test: 7600 },
    layout,
    goldNames: [
      'ag_news_csv/test.csv',
      'test.csv',
      'test-00000-of-00001.parquet',
      'test.parquet',
      'test.jsonl',
    ],
  },
];
