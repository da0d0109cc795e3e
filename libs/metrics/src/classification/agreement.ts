import { defineMetric } from '../define.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import { CLASS_METRIC, countingClasses, fromClassCounts, sum } from './class-counts.js';

/** The mean recall of the classes that the gold has. */
export const balancedAccuracy = defineMetric(
  { id: 'balanced-accuracy', version: 1, ...CLASS_METRIC },
  () => (gold) =>
    fromClassCounts(
      gold,
      ({ correct, actual }) =>
        sum(correct.map((right, at) => (actual[at] > 0 ? right / actual[at] : 0))) /
        actual.filter((rows) => rows > 0).length,
      ({ actual }) => spreadOfRareClasses([...actual].filter((rows) => rows > 0)),
    ),
);

/** What a disagreement costs, by how far apart the two labels stand in their list. */
const COSTS = {
  none: (distance: number): number => Number(distance !== 0),
  linear: Math.abs,
  quadratic: (distance: number): number => distance * distance,
};

/** Cohen's kappa: 1 - observed cost / the cost if gold and predictions were independent. */
export const kappa = defineMetric(
  {
    id: 'kappa',
    version: 1,
    ...CLASS_METRIC,
    range: [-1, 1],
    undefinedWhen: 'gold and predictions have only one label',
  },
  (options) => {
    const weights = options.choice('weights', ['none', 'linear', 'quadratic']);
    const cost = COSTS[weights];
    const costOfAllPairs = (actual: Float64Array, predicted: Float64Array, rows: number): number =>
      weights === 'none'
        ? sum(actual.map((count, at) => count * (rows - predicted[at])))
        : sum(
            actual.map(
              (count, i) => count * predicted.reduce((all, n, j) => all + n * cost(i - j), 0),
            ),
          );

    return (gold) => {
      const classes = gold.labels.length;
      return countingClasses(gold, (predictions) => ({
        // The observed cost, then the gold rows of each class, then the predicted ones.
        width: 1 + 2 * classes,
        add(row, sums, at) {
          sums[at] += cost(gold.of[row] - predictions[row]);
          sums[at + 1 + gold.of[row]]++;
          sums[at + 1 + classes + predictions[row]]++;
        },
        value(totals, rows) {
          const [actual, predicted] = [
            totals.subarray(1, 1 + classes),
            totals.subarray(1 + classes),
          ];
          const expected = costOfAllPairs(actual, predicted, rows) / rows;
          return expected === 0 ? null : 1 - totals[0] / expected;
        },
      }));
    };
  },
);
