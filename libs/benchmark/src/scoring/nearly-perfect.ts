import { counted, formatScore } from '@holdout/formats';
import { mean, traitsOf } from '@holdout/metrics';
import type { View } from '@holdout/rules';
import * as z from 'zod';
import { precisionOf } from '../model/index.js';
import type { TaskSummary } from '../test-set/task-summary.js';
import type { ResampledScore } from './resampled-score.js';

// A perfect score more often comes from the gold than from a model: a column of references was
// read, or the labels have leaked. Flags are made from the stored scores at each read, so that
// entries from before an upgrade get them too.

export const nearlyPerfectSchema = z
  .array(z.object({ task: z.string(), median: z.number(), message: z.string() }))
  .describe(
    'The tasks in which it is perfect or nearly so, by the scores in `result`. For organisers.',
  );
export type NearlyPerfect = z.infer<typeof nearlyPerfectSchema>;

/** A score within `margin` of `best` is nearly perfect. */
export interface Target {
  best: number;
  margin: number;
}

const NEAR = 0.01;
const MARGIN_OF_LIKELIHOODS = 0.05;
/** An RMSE of 0.01 is poor on some scales, so flag only the gold itself, written to six decimals. */
export const MARGIN_OF_A_COPY = 1e-6;
/** On fewer, an honest model may well make no mistake. */
export const FEW_EXAMPLES = 100;

/** What is usually perfect, for a program that declares no `range`. */
const USUAL_BEST: Record<'higher' | 'lower', Target[]> = {
  higher: [1, 100].map((best) => ({ best, margin: best * NEAR })),
  lower: [{ best: 0, margin: 0 }],
};

/** It judges each task's median as `view` shows it, so a flag tells no more than that score. */
export function nearlyPerfect(
  view: View,
  tasks: TaskSummary[],
  scores: Pick<ResampledScore, 'task' | 'median'>[],
): NearlyPerfect {
  if (view.isSealed) return [];
  return tasks.flatMap((task) => {
    const score = scores.find((one) => one.task === task.name);
    if (!score) return [];
    const median = view.round(score.median);
    const known = targetOf(task);
    const reached = (known ? [known] : USUAL_BEST[averagedIn(task)[0].direction]).find(
      // The last term absorbs the error of floating point, so that 99 of 100 is flagged.
      ({ best, margin }) => Math.abs(median - best) <= margin * (1 + 1e-9),
    );
    if (!reached) return [];
    const spell = (value: number): string => formatScore(value, precisionOf([task], view.rounding));
    const sentences = [
      `${task.name} scores ${spell(median)}${view.basis === 'all' ? '' : ` on the ${view.basis} part`},`,
      known
        ? `and the best possible is ${spell(reached.best)}.`
        : 'which may be the best possible: its metric declares no `range`.',
      task.size < FEW_EXAMPLES && `With only ${counted(task.size, 'example')}, that can be honest.`,
      'Check that the file holds predictions, and not a copy of the labels.',
    ];
    return { task: task.name, median, message: sentences.filter(Boolean).join(' ') };
  });
}

const averagedIn = ({ metrics }: TaskSummary): TaskSummary['metrics'] =>
  metrics.filter(({ averaged }) => averaged);

/** A task's score is the mean of its metrics. Undefined if the range of one is unknown. */
export function targetOf(task: TaskSummary): Target | undefined {
  const targets: Target[] = [];
  for (const { id, direction, range: declared } of averagedIn(task)) {
    const range = task.program ? declared : builtInRange(id);
    if (!range) return undefined;
    const [lowest, highest] = range;
    // From 0 where the range spans it, so that 99 is the mark for a correlation as for accuracy.
    const width = highest - (direction === 'higher' && highest > 0 ? Math.max(0, lowest) : lowest);
    targets.push({
      best: direction === 'higher' ? highest : lowest,
      margin: Number.isFinite(width) ? width * NEAR : marginWithoutWorst(id),
    });
  }
  return {
    best: mean(targets.map(({ best }) => best)),
    margin: mean(targets.map(({ margin }) => margin)),
  };
}

/** For a metric that has no worst value to take a share of. */
function marginWithoutWorst(id: string): number {
  const { scale, inUnitsOfGold } = traitsOf(id) ?? {};
  if (scale === 100) return scale * NEAR;
  return inUnitsOfGold ? MARGIN_OF_A_COPY : MARGIN_OF_LIKELIHOODS;
}

function builtInRange(id: string): number[] | undefined {
  const traits = traitsOf(id);
  return traits?.range.map((end) => end * traits.scale);
}
