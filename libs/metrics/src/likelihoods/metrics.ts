import type { MetricDefinition } from '../define.js';

export const LIKELIHOOD_METRICS: MetricDefinition<'likelihoods'>[] = [];
