import { type Metric, MetricError, type Tally } from './metric.js';
import { isLabel } from './options.js';
import type { Probabilities } from './probabilities/data.js';
import { defaultsForLabels } from './probabilities/metrics.js';
import { createMetric } from './registry.js';

/**
 * One metric on plain arrays, on the scale of its `range`; `null` where it is undefined.
 * Class labels are compared as text, so 1 and "1" are one class. A row of several labels is a list of them.
 * Beside probabilities, a label is the position of its column; a lone probability is that of 1.
 * Other rows are as `DataKinds` says.
 *
 * @example score('f1', ['spam', 'ham'], ['spam', 'spam'], { positive: 'spam' }) // 0.667
 */
export function score(
  id: string,
  gold: ArrayLike<unknown>,
  predictions: ArrayLike<unknown>,
  options: Readonly<Record<string, unknown>> = {},
): number | null {
  const metric = createMetric(id, options, Array.isArray(gold[0]) ? 'label-sets' : undefined);
  if (gold.length === 0) throw new MetricError('There are no gold rows to score.');
  if (metric.takes === 'classes') return tallyLabels(metric, gold, predictions).value();
  if (metric.takes === 'label-sets') return tallyLabelSets(metric, gold, predictions).value();
  if (metric.takes === 'probabilities') {
    return tallyProbabilities(id, gold, predictions as Probabilities, options).value();
  }
  // The metric itself refuses rows of the wrong kind.
  return metric
    .prepare(gold as never)
    .tally(predictions as never)
    .value();
}

function tallyLabels(
  metric: Metric<'classes'>,
  gold: ArrayLike<unknown>,
  predictions: ArrayLike<unknown>,
): Tally {
  const positions = new Map<string, number>();
  const encode = (what: string, values: ArrayLike<unknown>): Int32Array =>
    Int32Array.from(values, (value, row) => {
      if (!isLabel(value)) {
        throw new MetricError(`The ${what} of row ${row} must be a string, number or boolean.`);
      }
      const label = String(value);
      const position = positions.get(label) ?? positions.size;
      positions.set(label, position);
      return position;
    });

  // Weights need an order, so the labels are sorted as scikit-learn sorts them.
  if ((metric.options.weights ?? 'none') !== 'none') {
    const all = [...new Set([...Array.from(gold), ...Array.from(predictions)])].filter(isLabel);
    const areNumbers = all.every((label) => Number.isFinite(Number(label)));
    encode('label', areNumbers ? all.sort((a, b) => Number(a) - Number(b)) : all.sort());
  }
  const of = encode('gold label', gold);
  const predicted = encode('prediction', predictions);
  // A label that the options name is a class even if no row has it.
  const { labels } = metric.options;
  if (Array.isArray(labels)) encode('label', labels as string[]);
  return metric.prepare({ labels: [...positions.keys()], of }).tally(predicted);
}

function tallyLabelSets(
  metric: Metric<'label-sets'>,
  gold: ArrayLike<unknown>,
  predictions: ArrayLike<unknown>,
): Tally {
  const [actual, predicted] = [gold, predictions].map((rows) =>
    Array.from(rows, (set, row) => {
      if (Array.isArray(set) && set.every(isLabel)) return set.map(String);
      throw new MetricError(`Row ${row} must be a list of labels, in gold and predictions alike.`);
    }),
  );
  const named = (metric.options.labels ?? []) as readonly string[];
  const labels = [...new Set([...named, ...actual.flat(), ...predicted.flat()])];
  if (labels.length === 0) throw new MetricError('No row has a label. Name them in "labels".');
  const positions = new Map(labels.map((label, at) => [label, at]));
  const encode = (set: string[]): number[] => set.map((label) => positions.get(label) ?? NaN);
  return metric.prepare({ labels, of: actual.map(encode) }).tally(predicted.map(encode));
}

function tallyProbabilities(
  id: string,
  gold: ArrayLike<unknown>,
  predictions: Probabilities,
  options: Readonly<Record<string, unknown>>,
): Tally {
  const first = predictions[0] as Probabilities[number] | undefined;
  const length = typeof first === 'object' ? first.length : 2;
  const classes = { labels: Array.from({ length }, (_, at) => String(at)), positive: 1 };
  const metric = createMetric(id, { ...defaultsForLabels(id, classes), ...options });
  const of = Array.from(gold, Number);
  return (metric as Metric<'probabilities'>).prepare({ ...classes, of }).tally(predictions);
}
