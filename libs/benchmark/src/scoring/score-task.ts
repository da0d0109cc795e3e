import type { MetricResult, Programs } from '../model/index.js';
import type { TestSet } from '../test-set/test-set.js';
import { estimateScore, type ScoredMetric } from './estimate-score.js';
import { type ScoreEstimate, summaryOf } from './resampled-score.js';
import { type Notes, scoreMetrics, type TaskRuns } from './score-metrics.js';
import type { SlicedTask } from './score-slices.js';

/** Scores one task's runs. If that adds a problem to `notes`, it returns nothing. */
export async function scoreTask(
  testSet: TestSet,
  own: TaskRuns,
  notes: Notes,
  programs: Programs,
): Promise<(SlicedTask & { estimate: ScoreEstimate }) | undefined> {
  const before = notes.problems.length;
  const scored = await scoreMetrics(testSet, own, notes, programs);
  if (!scored || notes.problems.length > before) return undefined;

  const { metrics, scoreSlice } = scored;
  const averaged = metrics.filter(({ spec }) => spec.averaged);
  const estimate = estimateScore(averaged, own.independent, own);
  const byName = metrics.map((metric) => {
    const isWholeScore = averaged.length === 1 && metric.spec.averaged;
    const alone = isWholeScore ? estimate : estimateScore([metric], own.independent, own);
    return [metric.spec.name, metricResult(metric, alone)] as const;
  });
  const result = { score: summaryOf(estimate), metrics: Object.fromEntries(byName) };
  return { own, result, estimate, scoreSlice };
}

function metricResult({ seeds, signature }: ScoredMetric, estimate: ScoreEstimate): MetricResult {
  const summary = { ...summaryOf(estimate), seeds, signature };
  if (seeds.some((value) => value !== null)) return summary;
  const { intervalUnreliable: _, ...rest } = summary;
  return { ...rest, median: null, mean: null, sd: null, interval: null, meanInterval: null };
}
