import type { LabelMatch } from '@holdout/rules';
import { type HiddenRows, pairSameLabels, PRIVATE, PUBLIC } from './hidden-rows.js';
import type { TestSet } from './test-set.js';

/** Tells where something that it was made from holds the labels of a test set. */
export type LabelFinder = (hidden: TestSet) => LabelMatch[] | Promise<LabelMatch[]>;

const hiddenRowsOf = (testSet: TestSet): HiddenRows[] =>
  testSet.manifest.tasks.map((task) => testSet.hiddenRows(task));

/** Finds the tasks of `shown` that have the same labels, or nearly, as a task of another test set. */
export function finderInTestSet(shown: TestSet): LabelFinder {
  const tasks = hiddenRowsOf(shown);
  return (hidden) => matchesBetween(tasks, hiddenRowsOf(hidden));
}

function matchesBetween(shown: HiddenRows[], hidden: HiddenRows[]): LabelMatch[] {
  return hidden.flatMap((sealed) =>
    shown.flatMap((twin) => {
      const pairing = pairSameLabels(twin, sealed);
      if (!pairing) return [];
      const showsPrivateRows = pairing.some(
        (partner, row) => twin.split?.[row] === PUBLIC && sealed.split?.[partner] === PRIVATE,
      );
      return { task: sealed.task, where: twin.task, showsPrivateRows };
    }),
  );
}
