import type { Problem } from '@holdout/formats';
import { recordBy, sliceKey, type TaskResult } from '../model/index.js';
import { estimateScore } from './estimate-score.js';
import { type ResampledScore, resampledScoreOf, summaryOf } from './resampled-score.js';
import type { SliceMetrics, TaskRuns } from './score-metrics.js';

/** A task that is scored but for its slices. */
export interface SlicedTask {
  own: TaskRuns;
  result: TaskResult;
  /** Scores the slice at this place in `own.slices`. */
  scoreSlice: (at: number) => Promise<SliceMetrics>;
}

/**
 * Adds `slices` to each task's result. Every slice gets its score before any gets a costly interval,
 * so that intervals drop out first if a program's time runs out.
 */
export async function scoreSlices(
  tasks: SlicedTask[],
): Promise<{ resampled: ResampledScore[]; findings: Problem[] }> {
  const firsts: SliceMetrics[][] = [];
  for (const { own, scoreSlice } of tasks) {
    const scored: SliceMetrics[] = [];
    for (const at of own.slices.keys()) scored.push(await scoreSlice(at));
    firsts.push(scored);
  }

  const resampled: ResampledScore[] = [];
  const findings = new Map<string, Problem>();
  for (const [place, { own, result }] of tasks.entries()) {
    const rows = [];
    for (const [at, slice] of own.slices.entries()) {
      const first = firsts[place][at];
      const { metrics, findings: found } = (await first.withIntervals?.()) ?? first;
      for (const { code, message } of found) {
        const text = `${own.task.name}: ${message}`;
        findings.set(text, { code, message: text });
      }
      const { column, value, plan, groups } = slice;
      // An undefined run would count as 0, and look like a real score.
      const isDefined = metrics?.every(({ seeds }) => !seeds.includes(null));
      const estimate =
        metrics && isDefined
          ? estimateScore(metrics, own.independent, { plan, groups })
          : undefined;
      const key = sliceKey(own.task.name, column, value);
      if (estimate) resampled.push(resampledScoreOf(key, estimate));
      rows.push({
        column,
        value,
        score: estimate ? summaryOf(estimate) : null,
        examples: slice.rows.length,
      });
    }
    if (rows.length === 0) continue;
    result.slices = recordBy(rows, 'column', (ofColumn) =>
      recordBy(ofColumn, 'value', ([{ score, examples }]) => ({ score, examples })),
    );
  }
  return { resampled, findings: [...findings.values()] };
}
