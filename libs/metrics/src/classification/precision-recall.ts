import { defineMetric, type MetricDefinition } from '../define.js';
import { type Metric, MetricError } from '../metric.js';
import type { Options } from '../options.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import { CLASS_METRIC, type ClassCounts, fromClassCounts, sum } from './class-counts.js';

/** Precision, recall and F1 are each `correct` over a denominator. */
type Denominator = (actual: number, predicted: number) => number;
type Average = 'binary' | 'macro' | 'micro' | 'weighted';

const PRECISION: Denominator = (_, predicted) => predicted;
const RECALL: Denominator = (actual) => actual;
const F1: Denominator = (actual, predicted) => (actual + predicted) / 2;

export const precision = define('precision', PRECISION);
export const recall = define('recall', RECALL);
export const f1 = define('f1', F1, 'binary');
export const macroF1 = define('macro-f1', F1, 'macro');
export const microF1 = define('micro-f1', F1, 'micro');
export const weightedF1 = define('weighted-f1', F1, 'weighted');

/** As scikit-learn's `precision_recall_fscore_support`. An id that fixes no average has it as an option. */
function define(
  id: string,
  denominator: Denominator,
  fixed?: Average,
): MetricDefinition<'classes'> {
  return defineMetric({ id, version: 1, ...CLASS_METRIC }, (options) => {
    const average = fixed ?? options.choice('average', ['binary', 'macro', 'micro', 'weighted']);
    return configure(id, denominator, average, options);
  });
}

function configure(
  id: string,
  denominator: Denominator,
  average: Average,
  options: Options,
): Metric<'classes'>['prepare'] {
  const positive = average === 'binary' ? options.label('positive', '1') : null;
  const chosen = average === 'binary' ? null : options.labels('labels');
  const zeroDivision = options.choice('zeroDivision', [0, 1]);

  const pooled = ({ correct, actual, predicted }: ClassCounts, classes: number[]): number => {
    const total = sum(classes.map((c) => denominator(actual[c], predicted[c])));
    return total === 0 ? zeroDivision : sum(classes.map((c) => correct[c])) / total;
  };

  const ofClass = ({ correct, actual, predicted }: ClassCounts, c: number): number => {
    const total = denominator(actual[c], predicted[c]);
    return total === 0 ? zeroDivision : correct[c] / total;
  };

  return (gold) => {
    const all = gold.labels.map((_, c) => c);
    const named =
      positive === null
        ? chosen?.map((label) => positionOf(label, gold.labels, id, 'labels'))
        : positiveClass(positive, gold.labels, id);
    const classesOf = ({ actual, predicted }: ClassCounts): number[] =>
      named ?? all.filter((c) => actual[c] + predicted[c] > 0);
    const rareSpread = (counts: ClassCounts): number =>
      spreadOfRareClasses(classesOf(counts).map((c) => counts.actual[c]));
    const value = (counts: ClassCounts): number => {
      const classes = classesOf(counts);
      if (average === 'binary' || average === 'micro') return pooled(counts, classes);
      const support = sum(classes.map((c) => counts.actual[c]));
      // With no gold row in any chosen class, scikit-learn weights them equally.
      if (average === 'weighted' && support > 0) {
        return sum(classes.map((c) => counts.actual[c] * ofClass(counts, c))) / support;
      }
      return sum(classes.map((c) => ofClass(counts, c))) / classes.length;
    };
    return fromClassCounts(gold, value, average === 'macro' ? rareSpread : undefined);
  };
}

export function positiveClass(positive: string, labels: readonly string[], id: string): number[] {
  if (labels.length > 2) {
    const fix =
      id === 'f1'
        ? 'Use macro-f1, micro-f1 or weighted-f1'
        : 'Set "average" to macro, micro or weighted';
    throw new MetricError(
      `${id} of the positive label needs two classes, but there are ${labels.length}. ` +
        `${fix}; with "labels", those score the classes that you choose.`,
    );
  }
  // Where only one class is known, the positive one may be the other.
  if (labels.length < 2 && !labels.includes(positive)) return [];
  return [positionOf(positive, labels, id, 'positive')];
}

export function positionOf(
  label: string,
  labels: readonly string[],
  id: string,
  option: string,
): number {
  const position = labels.indexOf(label);
  if (position < 0) {
    throw new MetricError(
      `${id} is to score the label "${label}", but the labels are ${labels.join(', ')}. ` +
        `Set "${option}" from those.`,
      option,
    );
  }
  return position;
}
