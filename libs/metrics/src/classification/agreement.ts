import { defineMetric } from '../define.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import {
  CLASS_METRIC,
  type ClassCounts,
  countingClasses,
  fromClassCounts,
} from './class-counts.js';

/** The mean recall of the classes that the gold has. */
export const balancedAccuracy = defineMetric(
  { id: 'balanced-accuracy', version: 1, ...CLASS_METRIC },
  () => (gold) =>
    fromClassCounts(gold, meanRecall, ({ actual }) =>
      spreadOfRareClasses([...actual].filter((rows) => rows > 0)),
    ),
);

function meanRecall({ correct, actual }: ClassCounts): number {
  let total = 0;
  let classes = 0;
  for (let c = 0; c < actual.length; c++) {
    if (actual[c] === 0) continue;
    total += correct[c] / actual[c];
    classes++;
  }
  return total / classes;
}

interface Cost {
  /** What a disagreement costs, by how far apart the two labels stand in their list. */
  ofDistance: (distance: number) => number;
  /** Σᵢ actual[i] Σⱼ predicted[j] ofDistance(i - j), without visiting each pair of classes. */
  ofAllPairs: (actual: Float64Array, predicted: Float64Array, rows: number) => number;
}

const COSTS: Record<'none' | 'linear' | 'quadratic', Cost> = {
  none: {
    ofDistance: (distance) => Number(distance !== 0),
    ofAllPairs(actual, predicted, rows) {
      let total = 0;
      for (let i = 0; i < actual.length; i++) total += actual[i] * (rows - predicted[i]);
      return total;
    },
  },
  linear: {
    ofDistance: Math.abs,
    ofAllPairs(actual, predicted, rows) {
      let total = 0;
      let distances = moment(predicted, 1);
      for (let i = 0, passed = 0; i < actual.length; i++) {
        total += actual[i] * distances;
        // The next class is one further from the predictions passed, and one nearer to the others.
        passed += predicted[i];
        distances += passed - (rows - passed);
      }
      return total;
    },
  },
  quadratic: {
    ofDistance: (distance) => distance * distance,
    ofAllPairs(actual, predicted, rows) {
      const [first, second] = [moment(predicted, 1), moment(predicted, 2)];
      let total = 0;
      // (i - j)² = i² - 2ij + j²
      for (let i = 0; i < actual.length; i++) {
        total += actual[i] * (i * i * rows - 2 * i * first + second);
      }
      return total;
    },
  },
};

/** Σⱼ counts[j] j, or Σⱼ counts[j] j². */
function moment(counts: Float64Array, power: 1 | 2): number {
  let total = 0;
  for (let j = 0; j < counts.length; j++) total += counts[j] * (power === 1 ? j : j * j);
  return total;
}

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
    const { ofDistance, ofAllPairs } = COSTS[weights];

    return (gold) => {
      const classes = gold.labels.length;
      return countingClasses(gold, (predictions) => ({
        // The observed cost, then the gold rows of each class, then the predicted ones.
        width: 1 + 2 * classes,
        add(row, sums, at) {
          sums[at] += ofDistance(gold.of[row] - predictions[row]);
          sums[at + 1 + gold.of[row]]++;
          sums[at + 1 + classes + predictions[row]]++;
        },
        value(totals, rows) {
          const [actual, predicted] = [
            totals.subarray(1, 1 + classes),
            totals.subarray(1 + classes),
          ];
          const expected = ofAllPairs(actual, predicted, rows) / rows;
          return expected === 0 ? null : 1 - totals[0] / expected;
        },
      }));
    };
  },
);
