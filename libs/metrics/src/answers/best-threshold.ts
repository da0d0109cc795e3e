import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import type { AnswerData } from './data.js';
import type { AnswerLanguage } from './normalise.js';
import { type AnswerMetricId, COMPARISONS, questionScorer } from './question-scores.js';

export interface BestThreshold {
  /** From 0 to 1. It is tuned on the gold that it is measured on, and so overstates. */
  value: number;
  /** The best threshold, or 0 if it is best to answer nothing. */
  threshold: number;
}

/**
 * The `best_exact` or `best_f1` of SQuAD 2.0's script: the score if every answer whose no-answer
 * odds are above the most favourable threshold is withheld. Like the script, it takes rows of equal
 * odds one by one in their order, and lets only `''` pass for no answer.
 */
export function bestThreshold(
  id: AnswerMetricId,
  gold: AnswerData['gold'],
  predictions: ArrayLike<string>,
  odds: ArrayLike<number>,
  language?: AnswerLanguage,
): BestThreshold {
  if (!Object.hasOwn(COMPARISONS, id)) {
    throw new MetricError('A threshold can be tuned for exact-match or token-f1.');
  }
  if (gold.length === 0) throw new MetricError('There are no gold rows to score.');
  const scores = questionScorer(id, gold, 'v2', language)(predictions);
  checkSameLength(gold, odds);
  const rows = [...scores.keys()];
  const invalid = rows.find((row) => !Number.isFinite(odds[row]));
  if (invalid !== undefined) {
    throw new MetricError(`The odds of row ${invalid} must be a finite number.`);
  }

  let total = rows.filter((row) => gold[row].length === 0).length;
  let best = { total, threshold: 0 };
  for (const row of rows.sort((a, b) => odds[a] - odds[b])) {
    if (gold[row].length > 0) total += scores[row];
    else if (predictions[row]) total--;
    if (total > best.total) best = { total, threshold: odds[row] };
  }
  return { value: best.total / rows.length, threshold: best.threshold };
}
