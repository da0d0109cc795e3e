import type { MetricDefinition } from '../define.js';

export const ENTITY_METRICS: MetricDefinition<'entities'>[] = [];
