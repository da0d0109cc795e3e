import { defineMetric, type MetricDefinition } from '../define.js';
import type { Metric } from '../metric.js';
import { tallyMean } from '../summed.js';
import { ANSWER_LANGUAGES, answerWords } from './normalise.js';
import { type AnswerMetricId, questionScorer } from './question-scores.js';

/** The mean of the questions' scores, as SQuAD's official scripts take it. */
const define = (id: AnswerMetricId): MetricDefinition<'answers'> =>
  defineMetric(
    { id, version: 1, takes: 'answers', direction: 'higher', range: [0, 1], scale: 100 },
    (options) => {
      const rules = options.choice('rules', ['v2', 'v1']);
      const language = options.optional('language', ANSWER_LANGUAGES);
      const prepare: Metric<'answers'>['prepare'] = (gold) => {
        const scoreQuestions = questionScorer(id, gold, rules, language);
        return {
          tally(predictions, blocks) {
            const scores = scoreQuestions(predictions);
            return tallyMean(scores.length, (row) => scores[row], blocks);
          },
        };
      };
      return id === 'token-f1'
        ? { prepare, words: (text) => answerWords(text, language) }
        : prepare;
    },
  );

export const ANSWER_METRICS = [define('exact-match'), define('token-f1')];
