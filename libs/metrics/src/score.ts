import { type Metric, MetricError, type Tally } from './metric.js';
import { isLabel } from './options.js';
import { createMetric } from './registry.js';

type Value = string | number | boolean;

/**
 * One metric on plain arrays, on the scale of its `range`; `null` where it is undefined.
 * Labels are compared as text, so 1 and "1" are one class.
 *
 * @example score('f1', ['spam', 'ham'], ['spam', 'spam'], { positive: 'spam' }) // 0.667
 */
export function score(
  id: string,
  gold: ArrayLike<Value>,
  predictions: ArrayLike<Value>,
  options: Readonly<Record<string, unknown>> = {},
): number | null {
  const metric = createMetric(id, options);
  if (gold.length === 0) throw new MetricError('There are no gold rows to score.');
  switch (metric.takes) {
    case 'classes':
      return tallyLabels(metric, gold, predictions).value();
    case 'numbers':
      // The metric itself refuses whatever is no number.
      return metric
        .prepare(gold as ArrayLike<number>)
        .tally(predictions as ArrayLike<number>)
        .value();
  }
}

function tallyLabels(
  metric: Metric<'classes'>,
  gold: ArrayLike<Value>,
  predictions: ArrayLike<Value>,
): Tally {
  const positions = new Map<string, number>();
  const encode = (what: string, values: ArrayLike<Value>): Int32Array =>
    Int32Array.from(values, (value, row) => {
      if (!isLabel(value)) {
        throw new MetricError(`The ${what} of row ${row} must be a string, number or boolean.`);
      }
      const label = String(value);
      const position = positions.get(label) ?? positions.size;
      positions.set(label, position);
      return position;
    });

  const of = encode('gold label', gold);
  const predicted = encode('prediction', predictions);
  // A label that the options name is a class even if no row has it.
  const { labels } = metric.options;
  if (Array.isArray(labels)) encode('label', labels as string[]);
  return metric.prepare({ labels: [...positions.keys()], of }).tally(predicted);
}
