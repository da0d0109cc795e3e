import type { MetricDefinition } from '../define.js';

export const RANKING_METRICS: MetricDefinition<'rankings'>[] = [];
