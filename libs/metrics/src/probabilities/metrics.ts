import { averagePrecision, rocAuc } from './areas.js';
import type { ProbabilityGold } from './data.js';
import { brier, ece, logLoss, topK } from './losses.js';

export const PROBABILITY_METRICS = [rocAuc, averagePrecision, logLoss, brier, ece, topK];

/**
 * The options that a metric has by default for these labels. Of two, an area is the positive one's. ROC AUC
 * is the same for both, so it can do without a positive label.
 */
export function defaultsForLabels(
  id: string,
  { labels, positive }: Omit<ProbabilityGold, 'of'>,
): Record<string, string> {
  const isBinary = id === averagePrecision.id || (id === rocAuc.id && positive !== undefined);
  return isBinary && labels.length === 2 ? { average: 'binary' } : {};
}
