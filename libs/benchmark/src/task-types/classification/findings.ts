import { counted, quote } from '@holdout/formats';
import {
  type Classes,
  type ClassScores,
  createMetric,
  mean,
  median,
  type Metric,
} from '@holdout/metrics';
import {
  constantPredictions,
  type Finding,
  firstFindings,
  isConstant,
  percent,
  type ScoredTask,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';
import { aligned } from '../../readers/tables/join.js';
import {
  type ClassGold,
  type ClassRun,
  classTables,
  scoredClasses,
  scoredPredictions,
} from './class-tables.js';
import { probabilityFindings } from './probabilities/findings.js';
import { takesProbabilities } from './probabilities/rules.js';

const LOW_RECALL = 0.1;
const FAIR_ACCURACY = 0.5;
/** A smaller class is not reported: its recall is mostly chance, and would reveal single rows. */
const LEAST_SUPPORT = 10;
const MOST_NAMED = 5;
const HEAVY_MAJORITY = 0.8;
/** With one label a row, micro-F1 is accuracy. */
const ACCURACIES = ['accuracy', 'micro-f1'];
const ROUNDING = 1e-9;

/** Medians over the seeds, from 0 to 1. */
interface ClassSummary {
  accuracy: number;
  classes: { label: string; support: number; recall: number }[];
  /** The largest class, or the first declared of several. */
  majority: { at: number; label: string; share: number };
}

export function classFindings(scored: ScoredTask<ClassRun>, gold: ClassGold): Finding[] {
  const { labels = [], metrics } = scored.task;
  const isByProbabilities = metrics.some((metric) => metric.averaged && takesProbabilities(metric));
  // Of two labels, a rare one may rightly never be the likelier.
  if (isByProbabilities && labels.length === 2) return probabilityFindings(scored, gold);
  const classes = scoredClasses(labels, gold);
  const runs = scored.runs.map(({ predictions }) => scoredPredictions(gold, predictions));
  const summary = summarise(
    classes.of.length,
    scored.runs.map(({ predictions }) => classTables(labels, gold, predictions).perClass),
  );
  if (isByProbabilities) {
    return firstFindings(
      () => probabilityFindings(scored, gold),
      () => rarelyFound(summary),
    );
  }
  const explained = [
    ...constantPredictions(scored, ({ values }) => values),
    ...(runs.every(isConstant) ? [] : rarelyFound(summary)),
    ...noBetterThanMajority(scored, classes, summary),
  ];
  const byChance = (): Finding[] =>
    chanceFindings(scored, {
      labels: gold.values,
      fileRows: gold.fileRows,
      valuesOf: (run) => aligned(gold, run),
      asGold: (of) => ({ labels, of }),
      advice: 'Check too that the labels are not swapped.',
    });
  return [...(explained.length > 0 ? explained : byChance()), ...unbalanced(scored, summary)];
}

function summarise(size: number, tables: ClassScores[][]): ClassSummary {
  const correct = tables.map((table) =>
    table.reduce((sum, { recall, support }) => sum + Math.round(recall * support), 0),
  );
  const classes = tables[0].map(({ label, support }, at) => ({
    label,
    support,
    recall: median(tables.map((table) => table[at].recall)),
  }));
  const most = classes.reduce((largest, { support }) => Math.max(largest, support), 0);
  const at = classes.findIndex(({ support }) => support === most);
  const majority = { at, label: classes[at].label, share: most / size };
  return { accuracy: median(correct) / size, classes, majority };
}

function rarelyFound({ accuracy, classes }: ClassSummary): Finding[] {
  const missed = classes
    .filter(({ support, recall }) => support >= LEAST_SUPPORT && recall < LOW_RECALL)
    .sort((a, b) => b.support - a.support);
  if (missed.length === 0 || accuracy < FAIR_ACCURACY) return [];
  const named = missed
    .slice(0, MOST_NAMED)
    .map(
      ({ label, support, recall }) =>
        `${quote(label)} (recall ${percent(recall)} on ${counted(support, 'example')})`,
    );
  const more = missed.length > MOST_NAMED ? ` and ${counted(missed.length - MOST_NAMED)} more` : '';
  const message =
    `Accuracy is ${percent(accuracy)}, but the model almost never finds ${named.join(', ')}${more}. ` +
    'Check that the training data has enough of each class, and how outputs are mapped to labels.';
  return [{ code: 'class-rarely-found', message }];
}

function noBetterThanMajority(
  { task, result }: ScoredTask,
  gold: Classes,
  { majority }: ClassSummary,
): Finding[] {
  // The baseline is over all rows together, so a mean of slices cannot be compared with it.
  if (task.averageOver !== undefined) return [];
  const always = new Int32Array(gold.of.length).fill(majority.at);
  const baseline = mean(
    task.metrics
      .filter(({ averaged }) => averaged)
      .map(({ id, options }) => createMetric(id, options) as Metric<'classes'>)
      .map((metric) => metric.scale * (metric.prepare(gold).tally(always).value() ?? 0)),
  );
  if (result.score.median > baseline + ROUNDING) return [];
  const message =
    `The score ${result.score.median.toFixed(2)} is no better than the ${baseline.toFixed(2)} of ` +
    `always predicting the largest class, ${quote(majority.label)}. Check that training ` +
    'converged, that the labels are not swapped, and that the rows are in the right order.';
  return [{ code: 'no-better-than-majority', message }];
}

function unbalanced({ task }: ScoredTask, { classes, majority }: ClassSummary): Finding[] {
  const isByAccuracy = task.metrics.some(({ id, averaged }) => averaged && ACCURACIES.includes(id));
  if (!isByAccuracy || majority.share < HEAVY_MAJORITY) return [];
  const recalls = classes.filter(({ support }) => support > 0).map(({ recall }) => recall);
  const message =
    `${percent(majority.share)} of the examples are ${quote(majority.label)}, so accuracy says ` +
    `little about the other classes. The mean of the classes' recalls is ${percent(mean(recalls))}. ` +
    'Check the scores of each class, or macro-F1 or MCC.';
  return [{ code: 'unbalanced-classes', message }];
}
