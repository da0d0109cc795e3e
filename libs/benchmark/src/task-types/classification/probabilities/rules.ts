/** What a task's metrics mean for its files of predictions. */
import { type ProbabilityGold, traitsOf } from '@holdout/metrics';
import type { TypeRules } from '../../../model/index.js';
import { labelKey } from '../../../readers/labels.js';

export const takesProbabilities = ({ id }: { id: string }): boolean =>
  traitsOf(id)?.takes === 'probabilities';

/** The label that a lone probability is for. It goes without saying only for 1 beside 0 or -1. */
export function positiveLabel(labels: string[], declared?: string): string | undefined {
  if (labels.length !== 2) return undefined;
  const isPlain = /^(0|-1),1$/.test(labels.map(labelKey).sort().join());
  return declared ?? (isPlain ? labels.find((label) => labelKey(label) === '1') : undefined);
}

/** The metrics that compare rows by one label's score. */
export const AREAS = ['roc-auc', 'average-precision'];

export const labelsOf = ({ labels = [], positive }: TypeRules): Omit<ProbabilityGold, 'of'> => ({
  labels,
  ...(positive !== undefined && { positive: labels.indexOf(positive) }),
});
