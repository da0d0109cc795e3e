/** Draws test sets from a population, and asks scoring's own code for their intervals. */
import { createHash } from 'node:crypto';
import {
  type AnyMetric,
  type Blocks,
  createMetric,
  jackknifePlan,
  jackknifeTally,
  mean,
  type Metric,
  type Plan,
  resample,
  resamplingPlan,
} from '@holdout/metrics';
import { seededRandom } from '../../../metrics/src/statistics/random.js';
import { estimateScore, estimateSuite } from '../../src/scoring/estimate-score.js';
import { type ScoreEstimate, summaryOf } from '../../src/scoring/resampled-score.js';
import { shapeOf } from '../../src/scoring/score-metrics.js';
import { type Draw, normal, type Random } from './populations.js';
import type { MetricChoice, Task } from './scenarios.js';

type Row = ReturnType<Draw>;

/** In percent of the trials. */
export interface Rates {
  coverage: number;
  warned: number;
  /** The interval missed the truth, and was not marked as unreliable. */
  silentMisses: number;
}

/** In examples or clusters. Test sets are drawn from it with replacement, so its score is their truth. */
const POPULATION = 10_000;
/** A quarter of a plan's, to save time. That makes an interval's width a little less sure. */
const RESAMPLES = 250;
const TRIALS_PER_PLAN = 25;

export function metricOf(choice: MetricChoice) {
  const { id, takes, ...options }: Exclude<MetricChoice, string> =
    typeof choice === 'string' ? { id: choice } : choice;
  return createMetric(id, options, takes);
}

function populationOf({ draw, clusterSize }: Task, random: Random): Row[][] {
  return Array.from({ length: POPULATION }, () => {
    const ease = clusterSize ? normal(random) : 0;
    return Array.from({ length: clusterSize?.(random) ?? 1 }, () => draw(random, ease));
  });
}

/** The task's true score, and a function that scores one more test set. */
function prepare(task: Task, random: Random) {
  const population = populationOf(task, random);
  const all = population.flat();
  const metrics = task.metrics.map(metricOf);
  const labels = ['classes', 'label-sets', 'probabilities'].includes(metrics[0].takes)
    ? labelsOf(all)
    : undefined;
  const tally = (metric: AnyMetric, rows: Row[], blocks?: Blocks) => {
    const gold = rows.map((row) => row.gold);
    const prepared = (metric as Metric<any>).prepare(labels ? { labels, of: gold } : gold);
    return prepared.tally(
      rows.map((row) => row.predicted),
      blocks,
    );
  };

  let plan: Plan;
  function score(trial: number): ScoreEstimate {
    const [rows, units]: [Row[], number[]] = [[], []];
    for (let unit = 0; unit < task.units; unit++) {
      for (const row of population[Math.floor(random() * POPULATION)]) {
        rows.push(row);
        units.push(unit);
      }
    }
    if (task.clusterSize || trial % TRIALS_PER_PLAN === 0) {
      const seed = Uint8Array.from({ length: 16 }, () => 256 * random());
      const whole = (task.byProgram ? jackknifePlan : resamplingPlan)(units, seed);
      plan = { ...whole, weights: whole.weights.slice(0, RESAMPLES) };
    }
    const scored = metrics.map((metric) => {
      const own = tally(metric, rows, plan.blocks);
      const seen = task.byProgram
        ? jackknifeTally(own.value()!, own.withoutEach!() as number[])
        : own;
      const run = resample(metric, seen, plan);
      return { shape: shapeOf(metric), seeds: [run.value], byBlocks: [run] };
    });
    return estimateScore(scored, [0], { plan });
  }
  return { truth: mean(metrics.map((one) => tally(one, all).value()! * one.scale)), score };
}

function labelsOf(rows: Row[]) {
  const positions = rows.flatMap(({ gold, predicted }) => [gold, predicted].flat() as number[]);
  const last = positions.reduce((most, one) => Math.max(most, Math.floor(one) || 0), 0);
  return Array.from({ length: last + 1 }, (_, at) => String(at));
}

/** The rates for single runs of a suite of these tasks. The same `seed` gives the same rates. */
export function simulate(tasks: Task[], trials: number, seed: string): Rates {
  const random = seededRandom(createHash('sha256').update(seed).digest());
  const prepared = tasks.map((task) => prepare(task, random));
  const truth = mean(prepared.map((task) => task.truth));
  let [held, warned, silent] = [0, 0, 0];
  for (let trial = 0; trial < trials; trial++) {
    const scored = prepared.map(({ score }) => ({ task: { weight: 1 }, estimate: score(trial) }));
    const { interval, intervalUnreliable } = summaryOf(estimateSuite(scored));
    const holds = interval[0] <= truth && truth <= interval[1];
    if (holds) held++;
    if (intervalUnreliable) warned++;
    if (!holds && !intervalUnreliable) silent++;
  }
  const percent = (count: number) => (100 * count) / trials;
  return { coverage: percent(held), warned: percent(warned), silentMisses: percent(silent) };
}
