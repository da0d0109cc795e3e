import { formatScore, quote } from '@holdout/formats';
import { median, seedSummary } from '@holdout/metrics';
import { type Finding, precisionOf, type ScoredTask, type TaskManifest } from '../model/index.js';
import { metricOf } from '../task-types/registry.js';

const DEVIATIONS = 4;
const LEAST_POINTS = 5;
const LEAST_SHARE = 0.1;

/** Warns of the largest minority of seeds whose scores all lie far from the rest. */
export function outlyingSeeds({ task, runs, result }: ScoredTask, examples: number): Finding[] {
  const { seeds: scores } = result.score;
  const shown = (score: number): string => formatScore(score, precisionOf([task]));
  const centre = median(scores);
  const distance = (run: number): number => Math.abs(scores[run] - centre);
  const farthestFirst = [...scores.keys()].sort((a, b) => distance(b) - distance(a));

  // Two collapsed runs would hide each other if only one were set aside.
  for (let count = Math.floor((scores.length - 1) / 2); count > 0; count--) {
    const far = farthestFirst.slice(0, count).sort((a, b) => a - b);
    const rest = seedSummary(farthestFirst.slice(count).map((run) => scores[run]));
    const limit = Math.max(DEVIATIONS * (rest.sd ?? 0), leastGap(task, examples, rest.median));
    if (far.some((run) => Math.abs(scores[run] - rest.median) <= limit)) continue;

    const named = far.map((run) => `${quote(runs[run].seed)} (${shown(scores[run])})`);
    const message =
      `The ${count > 1 ? `seeds ${named.join(', ')} lie` : `seed ${named[0]} lies`} far from the ` +
      `others, whose median is ${shown(rest.median)}. This moves the mean and widens the ` +
      'interval. Check whether training diverged, or a file is from another model.';
    return [{ code: 'outlying-seed', message }];
  }
  return [];
}

/** The least gap for an outlier. A few runs can agree closely by chance, so their deviation is not enough. */
function leastGap(task: TaskManifest, examples: number, centre: number): number {
  const isInPoints = task.metrics.every(
    (spec) => !spec.averaged || metricOf(task, spec).scale === 100,
  );
  // 50 / √n is the largest standard error of an accuracy.
  return isInPoints && examples > 0
    ? Math.max(LEAST_POINTS, (3 * 50) / Math.sqrt(examples))
    : LEAST_SHARE * Math.abs(centre);
}
