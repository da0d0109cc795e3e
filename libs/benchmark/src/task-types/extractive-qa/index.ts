import type { Metric } from '@holdout/metrics';
import * as z from 'zod';
import type { TaskType } from '../../model/index.js';
import { LANGUAGE } from '../../readers/answer-language.js';
import { unsharedMarkup } from '../../readers/markup/find-markup.js';
import { namedRows, sampleRows } from '../../readers/sample-file.js';
import type { AnswerGold, AnswerRun } from './answer-data.js';
import { answerFiles } from './answer-files.js';
import { answerFindings } from './findings.js';
import { readAnswerGold } from './read-gold.js';
import { readAnswerRun } from './read-run.js';
import { answerText } from './read-text.js';
import { answerBreakdown, answersOrEmpty, finalAnswers } from './score-run.js';

const PLACEHOLDER = 'the answer';

/** One answer a question, or none, as text or as a span of its passage. */
export const extractiveQa: TaskType<AnswerGold, AnswerRun> = {
  takes: 'answers',
  keys: ['columns', 'header', 'nested'],
  options: z.object({ language: LANGUAGE }),
  metricOptions: ['language'],
  naming: answerFiles,
  namedColumns: namedRows(() => PLACEHOLDER),
  text: answerText,
  readGold: readAnswerGold,
  readPredictions: readAnswerRun,

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'answers'>).prepare(gold.answers);
    return (run, blocks) => prepared.tally(finalAnswers(gold, run), blocks);
  },

  units: (_, { articles }) => articles,

  examples: (_, { answers, fileRows }) => ({
    labels: answers.map((texts) => JSON.stringify(texts)),
    fileRows,
  }),

  predicted: answersOrEmpty,

  sample: (task) => sampleRows(task, () => ({ prediction: PLACEHOLDER })),

  breakdown: (task, gold, run, scope) => answerBreakdown(task, gold, run, scope),

  findings: (scored, gold) => [
    ...answerFindings(scored, gold),
    ...unsharedMarkup(scored, {
      predicted: (run) => answersOrEmpty(gold, run),
      gold: (row) => gold.answers[row],
      input: (row) => gold.passages?.texts[gold.passages.of[row]],
    }),
  ],
};
