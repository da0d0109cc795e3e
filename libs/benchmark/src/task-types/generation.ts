import type { Metric } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import { readReferences, type TextGold } from './generation/read-references.js';
import { readTextPredictions, type TextPredictions } from './generation/read-predictions.js';
import { sampleRows } from './sample-file.js';
import { generationText } from './generation/read-text.js';
import type { TaskType } from './task-type.js';

const alignedTexts = ({ fileRows }: TextGold, { texts, byPosition }: TextPredictions): string[] =>
  byPosition && fileRows ? fileRows.map((row) => texts[row]) : texts;

/** Translation and summarisation: a text for each segment, against one or more references. */
export const generation: TaskType<TextGold, TextPredictions> = {
  takes: 'texts',
  keys: ['columns', 'header'],
  goldFiles: 16,
  text: generationText,
  readGold: readReferences,
  readPredictions: readTextPredictions,

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'texts'>).prepare(gold.references);
    return (run, blocks) => prepared.tally(alignedTexts(gold, run), blocks);
  },

  examples: (_, { references, fileRows }) => ({
    labels: references.map((texts) => JSON.stringify(texts.toSorted())),
    fileRows,
  }),

  predicted: alignedTexts,

  sample: (task) => sampleRows(task, () => ({ prediction: 'The text goes here.' })),

  // A score rises with the number of references, and a metric's signature cannot know it.
  breakdown(_, gold, run, { isKept }) {
    const references = gold.references.filter((_, row) => isKept(row));
    const texts = alignedTexts(gold, run).filter((_, row) => isKept(row));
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
