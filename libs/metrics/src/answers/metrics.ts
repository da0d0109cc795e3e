import type { MetricDefinition } from '../define.js';

export const ANSWER_METRICS: MetricDefinition<'answers'>[] = [];
