import { createMetric, type Metric, type Probabilities } from '@holdout/metrics';
import { quoteSome, type Problem } from '@holdout/formats';
import {
  constantPredictions,
  type Finding,
  firstFindings,
  type ScoredTask,
  type TaskManifest,
  typicalRun,
} from '../../../model/index.js';
import { chanceFindings } from '../../../readers/chance.js';
import { alignedProbabilities, type ClassGold, type ClassRun } from '../class-tables.js';
import { AREAS, labelsOf } from './rules.js';

/** Whatever the task's metrics, chance is judged by this one, which no calibration moves. */
const BY_ORDER = {
  name: 'roc-auc',
  id: 'roc-auc',
  options: { average: 'weighted' },
  averaged: true,
};
const CLEARLY_ABOVE_CHANCE = 0.6;

export function probabilityFindings(scored: ScoredTask<ClassRun>, gold: ClassGold): Finding[] {
  const classes = labelsOf(scored.task);
  const valuesOf = (run: ClassRun): ArrayLike<unknown> => alignedProbabilities(gold, run);
  const byChance = (): Finding[] =>
    chanceFindings(scored, {
      labels: gold.values,
      fileRows: gold.fileRows,
      valuesOf,
      asGold: (of) => ({ ...classes, of }),
      judgedBy: [BY_ORDER],
      advice: "Check too that each probability is the right label's, and not 1 minus it.",
    });
  // Chance is judged on a sample of the rows, which may miss a very rare label altogether.
  const areaOfAllRows = (): number => {
    const metric = createMetric(BY_ORDER.id, BY_ORDER.options) as Metric<'probabilities'>;
    const prepared = metric.prepare({ ...classes, of: gold.values.map((label) => label ?? 0) });
    const run = valuesOf(typicalRun(scored)) as Probabilities;
    return prepared.tally(run, scored.plan.blocks).value() ?? 1;
  };
  return firstFindings(
    () => constantPredictions(scored, ({ probabilities = [] }) => comparable(probabilities)),
    () =>
      byChance().filter(
        ({ code }) => code !== 'no-better-than-chance' || areaOfAllRows() < CLEARLY_ABOVE_CHANCE,
      ),
  );
}

/** Whether each row equals the first. */
const comparable = (rows: Float64Array | number[][]): ArrayLike<unknown> =>
  Array.isArray(rows) ? rows.map((row) => row.every((value, at) => value === rows[0][at])) : rows;

/** For the organiser: a plain mean of areas needs an example of every label. */
export function warnOfAbsentLabels(
  task: Pick<TaskManifest, 'labels' | 'metrics'>,
  gold: ClassGold,
): Problem[] {
  const harmed = task.metrics.filter(
    ({ id, options }) => AREAS.includes(id) && options.average !== 'weighted',
  );
  if (harmed.length === 0) return [];
  const present = new Set(gold.values);
  if (task.labels?.every((_, at) => present.has(at))) return [];
  const message =
    `Some label has no gold row, so ${quoteSome(harmed.map(({ name }) => name))} will be undefined or too ` +
    'low for every entry. Add examples, remove the label, or set `average: weighted`.';
  return [{ code: 'absent-label', message }];
}
