import { unreliability } from '@holdout/formats';
import type { Result, Summary } from '../model/index.js';
import type { ComparedParts, Comparison, PairedTest } from './comparison.js';

type Scores = Pick<Result, 'tasks'> & { score?: Summary };

/** A paired test uses both entries' resamples, so it is in doubt if the interval of either is. */
function marked<Test extends PairedTest>(test: Test, scores: (Summary | undefined)[]): Test {
  const intervalUnreliable = scores.map(unreliability).find(Boolean);
  return { ...test, ...(intervalUnreliable && { intervalUnreliable }) };
}

const markedTasks = (tests: Comparison['tasks'], results: Scores[]): Comparison['tasks'] =>
  Object.fromEntries(
    Object.entries(tests).map(([name, test]) => [
      name,
      marked(
        test,
        results.map(({ tasks }) => tasks[name].score),
      ),
    ]),
  );

export const markUnreliableTests = (comparison: Comparison, results: Result[]): Comparison => ({
  ...marked(
    comparison,
    results.map(({ score }) => score),
  ),
  tasks: markedTasks(comparison.tasks, results),
});

export const markUnreliableParts = (
  { suite, tasks }: ComparedParts,
  results: Scores[],
): ComparedParts => ({
  suite:
    suite &&
    marked(
      suite,
      results.map(({ score }) => score),
    ),
  tasks: markedTasks(tasks, results),
});
