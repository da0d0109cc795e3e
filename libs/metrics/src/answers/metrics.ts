import { defineMetric, type MetricDefinition } from '../define.js';
import { tallySums } from '../summed.js';
import { type AnswerMetricId, questionScorer } from './question-scores.js';

/** The mean of the questions' scores, as SQuAD's official scripts take it. */
const define = (id: AnswerMetricId): MetricDefinition<'answers'> =>
  defineMetric(
    { id, version: 1, takes: 'answers', direction: 'higher', range: [0, 1], scale: 100 },
    (options) => {
      const rules = options.choice('rules', ['v2', 'v1']);
      return (gold) => {
        const scoreQuestions = questionScorer(id, gold, rules);
        return {
          tally(predictions, blocks) {
            const scores = scoreQuestions(predictions);
            return tallySums(
              {
                rows: scores.length,
                width: 1,
                add: (row, sums, at) => (sums[at] += scores[row]),
                value: ([total], rows) => total / rows,
              },
              blocks,
            );
          },
        };
      };
    },
  );

export const ANSWER_METRICS = [define('exact-match'), define('token-f1')];
