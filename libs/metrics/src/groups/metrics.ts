import { defineMetric, type MetricDefinition } from '../define.js';
import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';
import type { GroupData } from './data.js';

type Group = readonly number[];

/** The share of groups that pass a test. One with fewer than `smallest` examples is not counted. */
const shareOfGroups = (
  id: string,
  smallest: number,
  passes: (predicted: Group, gold: Group) => boolean,
): MetricDefinition<'groups'> =>
  defineMetric(
    { id, version: 1, takes: 'groups', direction: 'higher', range: [0, 1], scale: 100 },
    () => (gold) => ({
      tally(predictions, blocks) {
        checkGroups(gold, predictions);
        return tallySums(
          {
            rows: gold.length,
            width: 2,
            whole: true,
            add(row, sums, at) {
              if (gold[row].length < smallest) return;
              sums[at] += Number(passes(predictions[row], gold[row]));
              sums[at + 1]++;
            },
            value: ([passed, counted]) => (counted === 0 ? null : passed / counted),
          },
          blocks,
        );
      },
    }),
  );

function checkGroups(gold: GroupData['gold'], predictions: GroupData['predictions']): void {
  checkSameLength(gold, predictions);
  const isGroup = (value: unknown): boolean => Array.isArray(value);
  gold.forEach((group, row) => {
    const predicted = predictions[row];
    if (isGroup(group) && isGroup(predicted) && group.length === predicted.length) return;
    throw new MetricError(`The gold and prediction of row ${row} must be lists of one length.`);
  });
}

export const GROUP_METRICS = [
  // MultiRC's exact match.
  shareOfGroups('group-accuracy', 1, (predicted, gold) =>
    predicted.every((one, at) => one === gold[at]),
  ),
  // Winogender's parity. It asks for the same prediction, right or wrong.
  shareOfGroups('group-agreement', 2, (predicted) =>
    predicted.every((one) => one === predicted[0]),
  ),
];
