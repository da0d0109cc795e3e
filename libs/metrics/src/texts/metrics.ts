import type { MetricDefinition } from '../define.js';

export const TEXT_METRICS: MetricDefinition<'texts'>[] = [];
