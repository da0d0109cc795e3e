/** The metrics of probabilities that are sums over rows. */
import { sum } from '../classification/class-counts.js';
import { positiveClass } from '../classification/precision-recall.js';
import { defineMetric } from '../define.js';
import { type PreparedMetric, MetricError } from '../metric.js';
import { tallyMean, tallySums } from '../summed.js';
import type { ProbabilityGold } from './data.js';
import { checkProbability, fromProbabilities, mostLikely, type ProbabilityOf } from './rows.js';

const LOSS = { version: 1, takes: 'probabilities', direction: 'lower' } as const;

function meanOfRows(
  gold: ProbabilityGold,
  valueOf: (of: ProbabilityOf, row: number) => number,
): PreparedMetric<'probabilities'> {
  return fromProbabilities(gold, (of, blocks) =>
    tallyMean(gold.of.length, (row) => valueOf(of, row), blocks),
  );
}

/** The mean of -ln p(gold). As in scikit-learn, p is clipped to [ε, 1 - ε] and rows are not renormalised. */
export const logLoss = defineMetric(
  { id: 'log-loss', ...LOSS, range: [0, Infinity], scale: 1, decimals: 4 },
  () => (gold) =>
    meanOfRows(gold, (of, row) => {
      for (let at = 0; at < gold.labels.length; at++) checkProbability(of(row, at), row);
      const { EPSILON } = Number;
      return -Math.log(Math.min(1 - EPSILON, Math.max(EPSILON, of(row, gold.of[row]))));
    }),
);

/** The mean of Σ (p - y)² over the labels. As in scikit-learn it is halved for two, to (p - y)² of either. */
export const brier = defineMetric(
  { id: 'brier', ...LOSS, range: [0, 2], scale: 1, decimals: 4 },
  () => (gold) =>
    meanOfRows(gold, (of, row) => {
      let squares = 0;
      for (let label = 0; label < gold.labels.length; label++) {
        checkProbability(of(row, label), row);
        squares += (of(row, label) - Number(label === gold.of[row])) ** 2;
      }
      return gold.labels.length === 2 ? squares / 2 : squares;
    }),
);

/** The share of rows whose gold is among the k likeliest labels. As in scikit-learn, the last wins a tie. */
export const topK = defineMetric(
  { id: 'top-k', ...LOSS, direction: 'higher', range: [0, 1], scale: 100, proportion: true },
  (options) => {
    const k = options.integer('k', 2, 1, 1000);
    return (gold) =>
      meanOfRows(gold, (of, row) => {
        const own = of(row, gold.of[row]);
        let ahead = 0;
        for (let label = 0; label < gold.labels.length; label++) {
          const other = of(row, label);
          if (other > own || (other === own && label > gold.of[row])) ahead++;
        }
        return Number(ahead < k);
      });
  },
);

/**
 * Expected calibration error: Σ |hits - probabilities| over equal bins, divided by the rows. It bins the
 * probability of the most likely label (Guo et al., 2017), or that of the positive one.
 */
export const ece = defineMetric({ id: 'ece', ...LOSS, range: [0, 1], scale: 100 }, (options) => {
  const bins = options.integer('bins', 15, 1, 1000);
  const isOfTop = options.choice('of', ['top', 'positive']) === 'top';
  const positive = isOfTop ? undefined : options.label('positive', '1');
  return (gold) => {
    if (positive !== undefined && gold.labels.length !== 2) {
      throw new MetricError('ece of the positive label needs two classes. Use "of: top".', 'of');
    }
    const fixed =
      positive === undefined ? undefined : positiveClass(positive, gold.labels, 'ece')[0];
    return fromProbabilities(gold, (of, blocks, given) => {
      const top = mostLikely(given, gold.positive);
      const add = (row: number, sums: Float64Array, at: number): void => {
        const label = fixed ?? top[row];
        const probability = of(row, label);
        checkProbability(probability, row);
        sums[at + binOf(probability, bins)] += Number(label === gold.of[row]) - probability;
      };
      const value = (gaps: Float64Array, rows: number): number => sum(gaps.map(Math.abs)) / rows;
      return tallySums({ rows: gold.of.length, width: bins, add, value }, blocks);
    });
  };
});

/** Bins are closed on the right. Their edges are NumPy's, so the third of ten is 0.30000000000000004. */
function binOf(probability: number, bins: number): number {
  let bin = Math.min(bins - 1, Math.floor(probability * bins) + 1);
  while (bin > 0 && probability <= bin * (1 / bins)) bin--;
  return bin;
}
