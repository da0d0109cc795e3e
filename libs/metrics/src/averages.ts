import { MetricError } from './metric.js';

/** Scores over seeds. */
export interface Summary {
  median: number;
  mean: number;
  /** The sample standard deviation, which one seed does not have. */
  sd: number | null;
  seeds: number[];
}

export interface SuiteTask {
  /** The task's score in each run. All tasks list their runs in one order. */
  seeds: readonly number[];
  /** 1 by default; 0 leaves the task out. */
  weight?: number;
  /** Tasks that share this count once between them, as MNLI's two do. */
  countsAs?: string;
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Sums the differences from the first value, so that identical values give exactly that value. */
export function mean(values: readonly number[]): number {
  checkScores(values);
  return values[0] + sum(values.map((value) => value - values[0])) / values.length;
}

export function median(values: readonly number[]): number {
  checkScores(values);
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function seedSummary(seeds: readonly number[]): Summary {
  const centre = mean(seeds);
  const squares = sum(seeds.map((value) => (value - centre) ** 2));
  const sd = seeds.length > 1 ? Math.sqrt(squares / (seeds.length - 1)) : null;
  return { median: median(seeds), mean: centre, sd, seeds: [...seeds] };
}

/**
 * The suite's median is the weighted average of the tasks' medians, not the median of `seeds`, and
 * its mean likewise. `seeds` holds each run's own weighted average, and `sd` is theirs.
 */
export function suiteSummary(tasks: readonly SuiteTask[]): Summary {
  const weights = suiteWeights(tasks);
  const counted = tasks
    .map(({ seeds }, task) => ({ seeds, weight: weights[task] }))
    .filter(({ weight }) => weight > 0);
  if (counted.length === 0) throw new MetricError('A suite needs a task whose weight is above 0.');
  if (counted.some(({ seeds }) => seeds.length !== counted[0].seeds.length)) {
    throw new MetricError('Every task of a suite needs the same number of seeds.');
  }
  const average = (pick: (seeds: readonly number[]) => number): number =>
    sum(counted.map(({ seeds, weight }) => weight * pick(seeds))) / sum(weights);

  const runs = counted[0].seeds.map((_, run) => average((seeds) => seeds[run]));
  return { ...seedSummary(runs), median: average(median), mean: average(mean) };
}

export function suiteWeights(tasks: readonly Omit<SuiteTask, 'seeds'>[]): number[] {
  return tasks.map(({ weight = 1, countsAs }) => {
    if (!Number.isFinite(weight) || weight < 0) {
      throw new MetricError("A task's weight must be a number from 0 up.");
    }
    if (weight === 0 || countsAs === undefined) return weight;
    return weight / tasks.filter((task) => task.countsAs === countsAs && task.weight !== 0).length;
  });
}

function checkScores(values: readonly number[]): void {
  if (values.length === 0 || !values.every(Number.isFinite)) {
    throw new MetricError('An average needs one or more scores, each a finite number.');
  }
}
