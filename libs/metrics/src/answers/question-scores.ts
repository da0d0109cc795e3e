import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import type { AnswerData } from './data.js';
import { type AnswerLanguage, answerWords } from './normalise.js';

/** Whose script to follow, SQuAD 2.0's or 1.1's. They differ only over answers without words. */
export type Rules = 'v2' | 'v1';

type Comparison = (gold: string[], predicted: string[], rules: Rules) => number;

const exactMatch: Comparison = (gold, predicted) =>
  Number(gold.length === predicted.length && gold.every((word, at) => word === predicted[at]));

const tokenF1: Comparison = (gold, predicted, rules) => {
  if (gold.length + predicted.length === 0) return Number(rules === 'v2');
  const unmatched = new Map<string, number>();
  for (const word of gold) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of predicted) {
    const left = unmatched.get(word);
    if (!left) continue;
    unmatched.set(word, left - 1);
    shared++;
  }
  if (shared === 0) return 0;
  // Keep the official scripts' order of operations, so that the threshold search breaks ties alike.
  const [precision, recall] = [shared / predicted.length, shared / gold.length];
  return (2 * precision * recall) / (precision + recall);
};

export const COMPARISONS = { 'exact-match': exactMatch, 'token-f1': tokenF1 };
export type AnswerMetricId = keyof typeof COMPARISONS;

/** Normalises the gold once. The result scores each question against its most favourable answer. */
export function questionScorer(
  id: AnswerMetricId,
  gold: AnswerData['gold'],
  rules: Rules,
  language?: AnswerLanguage,
): (predictions: AnswerData['predictions']) => Float64Array {
  const compare = COMPARISONS[id];
  // MLQA's script follows SQuAD 1.1's, and has no rule for a question without an answer.
  const rulesOf = (row: number): Rules => (language && gold[row]?.length > 0 ? 'v1' : rules);
  const accepted = Array.from(gold, (answers, row) =>
    acceptedWords(answers, row, rulesOf(row), language),
  );
  return (predictions) => {
    checkSameLength(gold, predictions);
    return Float64Array.from(accepted, (answers, row) => {
      const prediction = predictions[row];
      if (prediction === null) return Number(gold[row].length === 0);
      if (typeof prediction !== 'string') {
        throw new MetricError(`The prediction of row ${row} must be a string, '' for no answer.`);
      }
      const words = answerWords(prediction, language);
      return answers.reduce(
        (best, answer) => Math.max(best, compare(answer, words, rulesOf(row))),
        0,
      );
    });
  };
}

function acceptedWords(
  answers: unknown,
  row: number,
  rules: Rules,
  language?: AnswerLanguage,
): string[][] {
  if (!Array.isArray(answers) || !answers.every((answer) => typeof answer === 'string')) {
    throw new MetricError(`The gold of row ${row} must be a list of strings, [] for no answer.`);
  }
  const words = [...new Set(answers)].map((answer) => answerWords(answer, language));
  if (rules === 'v2') {
    const worded = words.filter((answer) => answer.length > 0);
    return worded.length > 0 ? worded : [[]];
  }
  if (words.length > 0) return words;
  throw new MetricError(`Row ${row} has no gold answer, which needs "rules" to be v2.`, 'rules');
}
