import { defineMetric, type MetricDefinition } from '../define.js';
import { type Metric, MetricError } from '../metric.js';
import type { Options } from '../options.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import { CLASS_METRIC, type ClassCounts, fromClassCounts } from './class-counts.js';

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

  const ratio = (part: number, whole: number): number =>
    whole === 0 ? zeroDivision : part / whole;

  return (gold) => {
    const named =
      positive === null
        ? chosen?.map((label) => positionOf(label, gold.labels, id, 'labels'))
        : positiveClass(positive, gold.labels, id);
    const classes = Int32Array.from(named ?? gold.labels.keys());
    /** Unless it is named, a class that is neither in the gold nor predicted does not count. */
    const isScored = (actual: number, predicted: number): boolean =>
      named !== undefined || actual + predicted > 0;

    // These two run for each resample over every class, so they make no lists.
    const pooled = ({ correct, actual, predicted }: ClassCounts): number => {
      let part = 0;
      let whole = 0;
      for (let at = 0; at < classes.length; at++) {
        const c = classes[at];
        part += correct[c];
        whole += denominator(actual[c], predicted[c]);
      }
      return ratio(part, whole);
    };
    const meanOfClasses = (counts: ClassCounts, bySupport = average === 'weighted'): number => {
      const { correct, actual, predicted } = counts;
      let total = 0;
      let weights = 0;
      for (let at = 0; at < classes.length; at++) {
        const c = classes[at];
        if (!isScored(actual[c], predicted[c])) continue;
        const weight = bySupport ? actual[c] : 1;
        total += weight * ratio(correct[c], denominator(actual[c], predicted[c]));
        weights += weight;
      }
      // With no gold row in any chosen class, scikit-learn weights them equally.
      return bySupport && weights === 0 ? meanOfClasses(counts, false) : total / weights;
    };
    const rareSpread = ({ actual, predicted }: ClassCounts): number =>
      spreadOfRareClasses(
        [...classes].filter((c) => isScored(actual[c], predicted[c])).map((c) => actual[c]),
      );

    const value = average === 'binary' || average === 'micro' ? pooled : meanOfClasses;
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
