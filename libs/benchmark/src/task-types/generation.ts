import type { Metric } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import { readReferences, type TextGold } from './generation/read-references.js';
import { readTextPredictions, type TextPredictions } from './generation/read-predictions.js';
import type { TaskType } from './task-type.js';

/** Translation and summarisation: a text for each segment, against one or more references. */
export const generation: TaskType<TextGold, TextPredictions> = {
  takes: 'texts',
  keys: ['columns', 'header'],
  goldFiles: 16,
  readGold: readReferences,
  readPredictions: readTextPredictions,

  prepare(_, { references, fileRows }, metric) {
    const prepared = (metric as Metric<'texts'>).prepare(references);
    return ({ texts, byPosition }, blocks) =>
      prepared.tally(byPosition && fileRows ? fileRows.map((row) => texts[row]) : texts, blocks);
  },

  // A score rises with the number of references, and a metric's signature cannot know it.
  breakdown(_, { references }, { texts }) {
    const total = references.reduce((sum, { length }) => sum + length, 0);
    const rows = [
      { name: 'segments', values: [texts.length] },
      { name: 'references per segment', values: [total / references.length] },
      { name: 'empty predictions', values: [texts.filter((text) => text === '').length] },
    ];
    return [{ id: 'segments', title: 'Segments', columns: ['count'], rows }];
  },

  findings: (scored) => constantPredictions(scored, ({ texts }) => texts),
};
