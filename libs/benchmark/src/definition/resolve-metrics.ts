import { quote } from '@holdout/formats';
import { createMetric, listedId, MetricError, metricIds } from '@holdout/metrics';
import { suggest } from '../nearest.js';
import type { TaskType, TypeRules } from '../task-types/task-type.js';
import type { MetricSpec } from './definition.js';
import type { WrittenTask } from './schema.js';
import type { Report } from './yaml-source.js';

/** A task's `metrics` and `report`, each checked against the task and with its options settled. */
export function resolveMetrics(
  task: WrittenTask,
  typeName: string,
  type: TaskType,
  rules: TypeRules,
  report: Report,
): MetricSpec[] {
  const fitting = type.metrics ?? metricIds(type.takes);
  const choices = `A ${typeName} task takes ${fitting.join(', ')}.`;
  if (!task.metrics?.length) report(['metrics'], 'missing-key', `Give one or more. ${choices}`);

  const specs: MetricSpec[] = [];
  const directions = new Set<string>();
  for (const key of ['metrics', 'report'] as const) {
    task[key]?.forEach(({ id, name = id, ...given }, at) => {
      if (!fitting.includes(listedId(id))) {
        const [code, cause] = metricIds().includes(listedId(id))
          ? ['unfit-metric', `${quote(id)} does not fit this task.`]
          : ['unknown-metric', `There is no metric ${quote(id)}.${suggest(id, fitting)}`];
        return report([key, at], code, `${cause} ${choices}`);
      }
      if (specs.some((spec) => spec.name === name)) {
        const message = `The task has ${quote(name)} twice. Remove one, or give it another \`name\`.`;
        return report([key, at], 'repeated-metric', message);
      }
      try {
        const metric = createMetric(id, given);
        const inherits = 'positive' in metric.options && !('positive' in given);
        const settled = inherits ? createMetric(id, { ...given, positive: task.positive }) : metric;
        type.checkMetric?.(rules, settled);
        specs.push({ name, id, options: { ...settled.options }, averaged: key === 'metrics' });
        if (key === 'metrics') directions.add(settled.direction);
      } catch (error) {
        if (!(error instanceof MetricError)) throw error;
        const isWritten = error.option !== undefined && error.option in given;
        const path = isWritten ? [key, at, error.option] : [key, at];
        report(path, 'bad-metric-option', error.message.slice(0, 500));
      }
    });
  }
  if (directions.size > 1) {
    const message = 'Metrics of opposite direction cannot be averaged. Move some to `report`.';
    report(['metrics'], 'mixed-directions', message);
  }
  return specs;
}
