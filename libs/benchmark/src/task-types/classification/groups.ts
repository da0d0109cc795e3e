/** Lets a classification task have metrics that judge the rows of `columns.group` together. */
import { type Blocks, type Metric, metricIds, type RowTally, type Tally } from '@holdout/metrics';
import {
  constantPredictions,
  type Finding,
  type MetricSpec,
  type ScoredTask,
  type Scorer,
} from '../../model/index.js';
import type { RowTaskType } from '../../readers/rows/row-type.js';
import { aligned } from '../../readers/tables/join.js';
import type { ClassGold, ClassRun } from './class-tables.js';

type ClassType = RowTaskType<number | null, number>;

const judgesGroups = ({ id }: MetricSpec): boolean => metricIds('groups').includes(id);

export function withGroupMetrics(type: ClassType): ClassType {
  return {
    ...type,
    keys: [...type.keys, 'nested'],
    metrics: [...(type.metrics ?? metricIds(type.takes)), ...metricIds('groups')],
    checkMetric(rules, metric) {
      if (metric.takes !== 'groups') type.checkMetric?.(rules, metric);
    },
    prepare: (task, gold, metric) =>
      metric.takes === 'groups' ? groupScorer(gold, metric) : type.prepare!(task, gold, metric),
    findings: (scored, gold) =>
      findingsOfRows(scored, (ofRows) => type.findings?.(ofRows, gold) ?? []),
  };
}

/** A group is those of its rows that are scored. It lies within one cluster, and so in one block. */
function groupScorer(gold: ClassGold, metric: Metric<'groups'>): Scorer<ClassRun> {
  const { values, groups = [] } = gold;
  return (run, blocks): RowTally => {
    const predicted = aligned(gold, run);
    const part = (rows: Int32Array, dealt: Blocks): Tally => {
      const found = new Map<number, { block: number; rows: number[] }>();
      rows.forEach((row, at) => {
        const block = dealt.of[at];
        if (block < 0 || found.get(groups[row])?.rows.push(row)) return;
        found.set(groups[row], { block, rows: [row] });
      });
      const scored = [...found.values()];
      const byGroup = (of: ArrayLike<number | null>): number[][] =>
        scored.map((group) => group.rows.map((row) => of[row] ?? 0));
      const of = Int32Array.from(scored, ({ block }) => block);
      return metric.prepare(byGroup(values)).tally(byGroup(predicted), { count: dealt.count, of });
    };
    return { ...part(Int32Array.from(values.keys()), blocks), part };
  };
}

/**
 * Baselines and chance are measured on single rows. So a score that has a group metric in it is judged
 * by the task's first other metric, if it has one.
 */
function findingsOfRows(
  scored: ScoredTask<ClassRun>,
  find: (scored: ScoredTask<ClassRun>) => Finding[],
): Finding[] {
  const { task, result } = scored;
  if (!task.metrics.some((spec) => spec.averaged && judgesGroups(spec))) return find(scored);
  const spec = task.metrics.find((one) => !judgesGroups(one));
  if (!spec) return constantPredictions(scored, ({ values }) => values);
  const { median, seeds } = result.metrics[spec.name];
  const score = { ...result.score, median: median ?? 0, seeds: seeds.map((one) => one ?? 0) };
  return find({
    ...scored,
    task: { ...task, metrics: [{ ...spec, averaged: true }] },
    result: { ...result, score },
  }).map(({ code, message }) => ({
    code,
    message: message.replace(/^The score /, () => `The ${spec.name} of `),
  }));
}
