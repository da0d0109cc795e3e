import type { Metric } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import type { AnswerGold, AnswerRun } from './answers/answer-data.js';
import { readAnswerGold } from './answers/read-gold.js';
import { readAnswerRun } from './answers/read-run.js';
import { answerBreakdown, finalAnswers } from './answers/score-run.js';
import { sampleRows } from './sample-file.js';
import { answerText } from './answers/read-text.js';
import type { TaskType } from './task-type.js';

const answersOrEmpty = (gold: AnswerGold, run: AnswerRun): string[] =>
  finalAnswers(gold, run).map((text) => text ?? '');

/** One answer a question, or none, as text or as a span of its passage. */
export const extractiveQa: TaskType<AnswerGold, AnswerRun> = {
  takes: 'answers',
  keys: ['columns', 'header'],
  goldFiles: 1,
  text: answerText,

  readGold: (task, [source], limits) => readAnswerGold(task, source, limits),

  readPredictions: (task, source, _, limits, companions) =>
    readAnswerRun(task, source, companions, limits),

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

  sample: (task) => sampleRows(task, () => ({ prediction: 'the answer' })),

  breakdown: (_, gold, run, scope) => answerBreakdown(gold, run, scope),

  findings: (scored, gold) => constantPredictions(scored, (run) => answersOrEmpty(gold, run)),
};
