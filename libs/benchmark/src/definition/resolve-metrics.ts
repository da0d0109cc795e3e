import { quote } from '@holdout/formats';
import { createMetric, listedId, MetricError, metricIds, traitsOf } from '@holdout/metrics';
import {
  type MetricSpec,
  type Report,
  suggest,
  type TypeRules,
  type WrittenTask,
} from '../model/index.js';
import { metricOf, typeOf } from '../task-types/registry.js';

/** Checks a task's `metrics` and `report` against its type, and fills in each metric's options. */
export function resolveMetrics(task: WrittenTask, rules: TypeRules, report: Report): MetricSpec[] {
  const { ownMetrics, metrics, takes, metricOptions = [] } = typeOf(task);
  const fitting = metrics ?? metricIds(takes);
  const { options: ofTask = {} } = task;
  const shared = Object.fromEntries(metricOptions.map((key) => [key, ofTask[key]]));
  const choices = ownMetrics?.advice ?? `A ${task.type} task takes ${fitting.join(', ')}.`;
  if (!task.metrics?.length) report(['metrics'], 'missing-key', `Give one or more. ${choices}`);

  const specs: MetricSpec[] = [];
  for (const key of ['metrics', 'report'] as const) {
    task[key]?.forEach(({ id, name = id, ...given }, at) => {
      const within: Report = (path, code, message) => report([key, at, ...path], code, message);
      if (!ownMetrics && !fitting.includes(listedId(id))) {
        const [code, cause] = metricIds().includes(listedId(id))
          ? ['unfit-metric', `${quote(id)} does not fit this task.`]
          : ['unknown-metric', `There is no metric ${quote(id)}.${suggest(id, fitting)}`];
        return within([], code, `${cause} ${choices}`);
      }
      if (specs.some((spec) => spec.name === name)) {
        const message = `The task has ${quote(name)} twice. Remove one, or give it another \`name\`.`;
        return within([], 'repeated-metric', message);
      }
      const defaults = { ...typeOf(task).metricDefaults?.(rules, id), ...shared };
      const options = ownMetrics
        ? ownMetrics.resolve(given, within)
        : builtInOptions(task, rules, id, { ...defaults, ...given }, within);
      if (options) specs.push({ name, id, options, averaged: key === 'metrics' });
    });
  }
  checkGroups(task, specs, fitting, report);
  const averaged = specs.filter((spec) => spec.averaged);
  if (new Set(averaged.map((spec) => metricOf({ type: task.type }, spec).direction)).size > 1) {
    const message = 'Metrics of opposite direction cannot be averaged. Move some to `report`.';
    report(['metrics'], 'mixed-directions', message);
  } else if (mixesUnits([{ type: task.type, metrics: specs }])) {
    report(['metrics'], 'mixed-units', `${MIXED_UNITS} Move some to \`report\`.`);
  }
  return specs;
}

/** Metrics of groups need `columns.group`, which only a type that has such metrics takes. */
function checkGroups(
  { type, columns }: WrittenTask,
  specs: MetricSpec[],
  fitting: readonly string[],
  report: Report,
): void {
  const ofGroups = metricIds('groups').filter((id) => fitting.includes(id));
  const needing = specs.find(({ id }) => ofGroups.includes(id));
  const hasOwn = typeOf({ type }).ownMetrics !== undefined;
  if (columns?.group === undefined) {
    if (!needing || hasOwn) return;
    const message = `${needing.id} judges rows together. Name the column that says which, such as their question.`;
    report(['columns', 'group'], 'missing-key', message);
  } else if (hasOwn || ofGroups.length === 0) {
    const message = `A ${type} task does not take this key. Use \`columns.cluster\` for examples that belong together.`;
    report(['columns', 'group'], 'unknown-key', message);
  }
}

export const MIXED_UNITS =
  'Points cannot be averaged with a metric in its own units, such as RMSE.';

/** Whether the scores would average points with other units. A program's author answers for its own. */
export function mixesUnits(tasks: { type?: string; metrics: MetricSpec[] }[]): boolean {
  const scales = tasks
    .filter((task) => !typeOf(task).ownMetrics)
    .flatMap(({ metrics }) => metrics.filter(({ averaged }) => averaged))
    .map(({ id }) => traitsOf(id)?.scale);
  return new Set(scales).size > 1;
}

function builtInOptions(
  task: WrittenTask,
  rules: TypeRules,
  id: string,
  given: Record<string, unknown>,
  report: Report,
): MetricSpec['options'] | undefined {
  try {
    const { takes } = typeOf(task);
    const metric = createMetric(id, given, takes);
    const inherits = 'positive' in metric.options && !('positive' in given);
    const settled = inherits
      ? createMetric(id, { ...given, positive: task.positive }, takes)
      : metric;
    typeOf(task).checkMetric?.(rules, settled);
    return { ...settled.options };
  } catch (error) {
    if (!(error instanceof MetricError)) throw error;
    const path = error.option !== undefined && error.option in given ? [error.option] : [];
    report(path, 'bad-metric-option', error.message.slice(0, 500));
    return undefined;
  }
}
