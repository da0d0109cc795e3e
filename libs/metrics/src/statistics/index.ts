export { compareEstimates, holm, type PairedTest } from './compare.js';
export { type Estimate, UNBOUNDED } from './estimate.js';
export { confidenceInterval, type IntervalShape } from './interval.js';
export { type Plan, resamplingPlan } from './plan.js';
export { halfWidthAgainst, meanReplicates, rankRanges } from './ranks.js';
export { meanOfMetrics, resample, type ResampledRun } from './resample.js';
export { type Resolution, resolution } from './resolution.js';
export { suiteUncertainty, taskUncertainty, type Uncertainty } from './uncertainty.js';
