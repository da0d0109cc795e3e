export { mean, median, seedSummary, suiteSummary } from './averages.js';
export type { SuiteTask, Summary } from './averages.js';
export * from './metric.js';
export { createMetric, metricIds } from './registry.js';
export { score } from './score.js';
