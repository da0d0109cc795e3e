import type { Metric } from '@holdout/metrics';
import { constantPredictions, firstFindings, type TaskType } from '../../model/index.js';
import { chanceFindings, LANGUAGE_ADVICE } from '../../readers/chance.js';
import { unsharedMarkup } from '../../readers/markup/find-markup.js';
import { namedRows, sampleRows } from '../../readers/sample-file.js';
import { aligned } from '../../readers/tables/join.js';
import { readTextRun, type TextRun } from './read-predictions.js';
import { readReferences, type TextGold } from './read-references.js';
import { generationText } from './read-text.js';
import { scoresSpeech } from './transcripts.js';

const PLACEHOLDER = 'The text goes here.';
const SPEECH_ADVICE =
  "Check too that case and punctuation are written as in the gold's transcripts.";

/** Translation, summarisation and speech: a text for each segment, against one or more references. */
export const generation: TaskType<TextGold, TextRun> = {
  takes: 'texts',
  keys: ['columns', 'header'],
  goldFiles: 16,
  // Translations are named for their language.
  naming: { extensions: /^(hypo?|trn|out|sys|detok|(?!py|sh|md|js|pb)[a-z]{2}|eng|deu|fra|zho)$/ },
  namedColumns: namedRows(() => PLACEHOLDER),
  text: generationText,
  readGold: readReferences,
  readPredictions: readTextRun,

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'texts'>).prepare(gold.references);
    return (run, blocks) => prepared.tally(aligned(gold, run), blocks);
  },

  examples: (_, { references, fileRows }) => ({
    labels: references.map((texts) => JSON.stringify(texts.toSorted())),
    fileRows,
  }),

  predicted: aligned,

  sample: (task) => sampleRows(task, () => ({ prediction: PLACEHOLDER })),

  // Show the number of references: it raises the score, and the metric's signature lacks it.
  breakdown(_, gold, run, { isKept }) {
    const references = gold.references.filter((_, row) => isKept(row));
    const texts = aligned(gold, run).filter((_, row) => isKept(row));
    const total = references.reduce((sum, { length }) => sum + length, 0);
    const rows = [
      { name: 'segments', values: [texts.length] },
      { name: 'references per segment', values: [total / references.length] },
      { name: 'empty predictions', values: [texts.filter((text) => text === '').length] },
    ];
    return [{ id: 'segments', title: 'Segments', columns: ['count'], rows }];
  },

  findings: (scored, gold) => [
    ...firstFindings(
      () => constantPredictions(scored, ({ values }) => values),
      () =>
        chanceFindings(scored, {
          labels: gold.references,
          fileRows: gold.fileRows,
          valuesOf: (run) => aligned(gold, run),
          advice: scoresSpeech(scored.task) ? SPEECH_ADVICE : LANGUAGE_ADVICE,
        }),
    ),
    ...unsharedMarkup(scored, {
      predicted: (run) => aligned(gold, run),
      gold: (row) => gold.references[row],
    }),
  ],
};
