import { quote } from '@holdout/formats';
import { createMetric, median, seedSummary } from '@holdout/metrics';
import type { TaskManifest } from '../test-set/manifest.js';
import type { Finding, ScoredTask } from './finding.js';

const DEVIATIONS = 4;
const LEAST_POINTS = 5;
const LEAST_SHARE = 0.1;

/** The largest minority of the seeds that all lie far from the rest. */
export function outlyingSeeds({ task, runs, result }: ScoredTask, examples: number): Finding[] {
  const { seeds: scores } = result.score;
  const centre = median(scores);
  const distance = (run: number): number => Math.abs(scores[run] - centre);
  const farthestFirst = [...scores.keys()].sort((a, b) => distance(b) - distance(a));

  // Two collapsed runs would hide each other if only one were set aside.
  for (let count = Math.floor((scores.length - 1) / 2); count > 0; count--) {
    const far = farthestFirst.slice(0, count).sort((a, b) => a - b);
    const rest = seedSummary(farthestFirst.slice(count).map((run) => scores[run]));
    const limit = Math.max(DEVIATIONS * (rest.sd ?? 0), leastGap(task, examples, rest.median));
    if (far.some((run) => Math.abs(scores[run] - rest.median) <= limit)) continue;

    const named = far.map((run) => `${quote(runs[run].seed)} (${scores[run].toFixed(2)})`);
    const message =
      `The ${count > 1 ? `seeds ${named.join(', ')} lie` : `seed ${named[0]} lies`} far from the ` +
      `others, whose median is ${rest.median.toFixed(2)}. This moves the mean and widens the ` +
      'interval. Check whether training diverged, or a file is from another model.';
    return [{ code: 'outlying-seed', message }];
  }
  return [];
}

/** A few healthy runs often agree closely by chance, so their deviation cannot be the only yardstick. */
function leastGap({ metrics }: TaskManifest, examples: number, centre: number): number {
  const isInPoints = metrics.every(
    ({ id, options, averaged }) => !averaged || createMetric(id, options).scale === 100,
  );
  // 50 / √n is the largest standard error of an accuracy.
  return isInPoints
    ? Math.max(LEAST_POINTS, (3 * 50) / Math.sqrt(examples))
    : LEAST_SHARE * Math.abs(centre);
}
