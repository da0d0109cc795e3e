import { defineMetric } from '../define.js';
import { CLASS_METRIC, fromClassCounts, sum } from './class-counts.js';

export const accuracy = defineMetric(
  { id: 'accuracy', version: 1, ...CLASS_METRIC },
  () => (gold) => fromClassCounts(gold, ({ correct, rows }) => sum(correct) / rows),
);
