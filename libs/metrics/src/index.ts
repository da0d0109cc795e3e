export { mean, median, seedSummary, suiteSummary, suiteWeights } from './averages.js';
export type { SuiteTask, Summary } from './averages.js';
export * from './metric.js';
export { createMetric, dataKinds, listedId, metricIds, traitsOf } from './registry.js';
export { tallySums } from './summed.js';
export { score } from './score.js';
export { bestThreshold, type BestThreshold } from './answers/best-threshold.js';
export type * from './answers/data.js';
export { ANSWER_LANGUAGES, type AnswerLanguage, normaliseAnswer } from './answers/normalise.js';
export type * from './outputs/data.js';
export { choiceNamed } from './outputs/choices.js';
export { setPatternEngine } from './outputs/pattern.js';
export { numberKey } from './outputs/numbers.js';
export type * from './entities/data.js';
export { findEntities } from './entities/find-entities.js';
export { scoreEntityTypes } from './entities/metrics.js';
export { tagPrefixes } from './entities/schemes.js';
export type * from './label-sets/data.js';
export { perLabelScores } from './label-sets/compare-sets.js';
export type * from './parses/data.js';
export { universalRelation } from './parses/metrics.js';
export type * from './probabilities/data.js';
export { defaultsForLabels } from './probabilities/metrics.js';
export { mostLikely } from './probabilities/rows.js';
export type * from './texts/data.js';
export type * from './rankings/data.js';
export { rankDocuments } from './rankings/rank-documents.js';
export { RankedLines } from './rankings/ranked-lines.js';
export type * from './likelihoods/data.js';
export { documentSize } from './likelihoods/document-size.js';
export * from './whitespace.js';
export {
  type ClassScores,
  confusionMatrix,
  perClassScores,
  scoresOfMatrix,
} from './classification/per-class.js';
export { compareEstimates, holm, type PairedTest } from './statistics/compare.js';
export { type Estimate, UNBOUNDED } from './statistics/estimate.js';
export { confidenceInterval, type IntervalShape } from './statistics/interval.js';
export { JACKKNIFE_GROUPS, jackknifePlan, jackknifeTally } from './statistics/jackknife.js';
export { meanOfParts, type SharedBlocks, sharedBlocks } from './statistics/mean-of-parts.js';
export { type Plan, resamplesOf, resamplingPlan, resamplingPlans } from './statistics/plan.js';
export { seededRandom } from './statistics/random.js';
export { halfWidthAgainst, meanReplicates, rankRanges } from './statistics/ranks.js';
export { meanOfMetrics, resample, type ResampledRun } from './statistics/resample.js';
export {
  detectableGap,
  type Resolution,
  resolution,
  RESOLUTION_LEADERS,
} from './statistics/resolution.js';
export { type Strain, strainOf } from './statistics/strain.js';
export { suiteUncertainty, taskUncertainty, type Uncertainty } from './statistics/uncertainty.js';
