import { accuracy } from './classification/accuracy.js';
import { mcc } from './classification/mcc.js';
import {
  f1,
  macroF1,
  microF1,
  precision,
  recall,
  weightedF1,
} from './classification/precision-recall.js';
import { pearson } from './correlation/pearson.js';
import { spearman } from './correlation/spearman.js';
import { type AnyMetric, type DataKind, MetricError } from './metric.js';

const DEFINITIONS = [
  accuracy,
  f1,
  macroF1,
  microF1,
  weightedF1,
  precision,
  recall,
  mcc,
  spearman,
  pearson,
];

/** The ids of all metrics, or of those that take one kind of data. */
export function metricIds(takes?: DataKind): string[] {
  return DEFINITIONS.filter((metric) => !takes || metric.takes === takes).map(({ id }) => id);
}

/** Throws a `MetricError` for an unknown id, and for an unknown or invalid option. */
export function createMetric(
  id: string,
  options: Readonly<Record<string, unknown>> = {},
): AnyMetric {
  const definition = DEFINITIONS.find((metric) => metric.id === id);
  if (!definition) {
    throw new MetricError(`There is no metric "${id}". Use one of ${metricIds().join(', ')}.`);
  }
  return definition.create(options);
}
