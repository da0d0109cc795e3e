import { MetricError, type PreparedMetric } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallyMean } from '../summed.js';
import type { Output } from './data.js';

export const OUTPUT_METRIC = {
  version: 1,
  direction: 'higher',
  range: [0, 1],
  scale: 100,
} as const;

/** The mean over rows of the mean over a row's outputs. */
export function meanOfOutputs(
  gold: ArrayLike<unknown>,
  scoreRow: (outputs: readonly Output[], row: number) => number[],
): PreparedMetric<'choices' | 'short-answers'> {
  return {
    tally(predictions, blocks) {
      checkSameLength(gold, predictions);
      const scores = Float64Array.from(predictions, (outputs: unknown, row) => {
        if (!Array.isArray(outputs) || outputs.length === 0) {
          throw new MetricError(`The prediction of row ${row} must list one or more outputs.`);
        }
        const total = scoreRow(outputs, row).reduce((sum, one) => sum + one, 0);
        return total / outputs.length;
      });
      return tallyMean(scores.length, (row) => scores[row], blocks);
    },
  };
}
