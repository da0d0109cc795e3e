import { ANSWER_METRICS } from './answers/metrics.js';
import { ENTITY_METRICS } from './entities/metrics.js';
import { LABEL_SET_METRICS } from './label-sets/metrics.js';
import { PARSE_METRICS } from './parses/metrics.js';
import { GROUP_METRICS } from './groups/metrics.js';
import { LIKELIHOOD_METRICS } from './likelihoods/metrics.js';
import { CHOICE_METRICS } from './outputs/choices.js';
import { SHORT_ANSWER_METRICS } from './outputs/short-answers.js';
import { PROBABILITY_METRICS } from './probabilities/metrics.js';
import { RANKING_METRICS } from './rankings/metrics.js';
import { TEXT_METRICS } from './texts/metrics.js';
import { accuracy } from './classification/accuracy.js';
import { balancedAccuracy, kappa } from './classification/agreement.js';
import { mcc } from './classification/mcc.js';
import {
  f1,
  macroF1,
  microF1,
  precision,
  recall,
  weightedF1,
} from './classification/precision-recall.js';
import { kendall } from './correlation/kendall.js';
import { pearson } from './correlation/pearson.js';
import { spearman } from './correlation/spearman.js';
import { mae, r2, rmse } from './correlation/residuals.js';
import { type AnyMetric, type DataKind, MetricError, type MetricTraits } from './metric.js';

/** Several kinds of data may have a metric of one id. Where no kind is named, the first is meant. */
const DEFINITIONS = [
  accuracy,
  f1,
  macroF1,
  microF1,
  weightedF1,
  precision,
  recall,
  mcc,
  balancedAccuracy,
  kappa,
  ...PROBABILITY_METRICS,
  spearman,
  pearson,
  kendall,
  rmse,
  mae,
  r2,
  ...ANSWER_METRICS,
  ...CHOICE_METRICS,
  ...SHORT_ANSWER_METRICS,
  ...ENTITY_METRICS,
  ...GROUP_METRICS,
  ...TEXT_METRICS,
  ...RANKING_METRICS,
  ...LIKELIHOOD_METRICS,
  ...LABEL_SET_METRICS,
  ...PARSE_METRICS,
];

/** The id under which a metric is listed: `ndcg@K` for `ndcg@10`. */
export const listedId = (id: string): string => id.replace(/@[1-9]\d{0,8}$/, '@K');

/** The ids of all metrics, or of those that take one kind of data. `K` stands for a cut-off. */
export function metricIds(takes?: DataKind): string[] {
  const fitting = DEFINITIONS.filter((metric) => !takes || metric.takes === takes);
  return [...new Set(fitting.map(({ id }) => id))];
}

/** The kinds of data that some metric takes. */
export const dataKinds = (): DataKind[] => [...new Set(DEFINITIONS.map(({ takes }) => takes))];

/** What is true of a metric whatever its options. Undefined for an unknown id. */
export const traitsOf = (id: string): MetricTraits<DataKind> | undefined =>
  DEFINITIONS.find((metric) => metric.id === listedId(id));

/**
 * `takes` chooses among metrics of one id, such as `macro-f1` of classes and of label sets.
 * Throws a `MetricError` for an unknown id, and for an unknown or invalid option.
 */
export function createMetric(
  id: string,
  options: Readonly<Record<string, unknown>> = {},
  takes?: DataKind,
): AnyMetric {
  const named = DEFINITIONS.filter((metric) => metric.id === listedId(id));
  const definition = named.find((metric) => metric.takes === takes) ?? named.at(0);
  if (!definition) {
    throw new MetricError(`There is no metric "${id}". Use one of ${metricIds().join(', ')}.`);
  }
  if (id.endsWith('@K')) throw new MetricError(`Write a number for K, as in ${id.slice(0, -1)}10.`);
  return definition.create(options, id);
}
