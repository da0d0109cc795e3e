import { unreliability } from '@holdout/formats';
import type { Result, Summary } from '../model/index.js';
import type { Comparison } from './comparison.js';

/** A paired test uses both entries' resamples, so it is in doubt if the interval of either is. */
export function markUnreliableTests(comparison: Comparison, results: Result[]): Comparison {
  const markOf = (scores: Summary[]): Pick<Summary, 'intervalUnreliable'> => {
    const intervalUnreliable = scores.map(unreliability).find(Boolean);
    return intervalUnreliable ? { intervalUnreliable } : {};
  };
  const tasks = Object.entries(comparison.tasks).map(
    ([name, test]) =>
      [name, { ...test, ...markOf(results.map(({ tasks }) => tasks[name].score)) }] as const,
  );
  return {
    ...comparison,
    ...markOf(results.map(({ score }) => score)),
    tasks: Object.fromEntries(tasks),
  };
}
