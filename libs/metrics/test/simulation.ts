import {
  compareEstimates,
  confidenceInterval,
  createMetric,
  type Estimate,
  type Metric,
  type Plan,
  resample,
  resamplingPlan,
  seedSummary,
  taskUncertainty,
} from '@holdout/metrics';
import { seededRandom } from '../src/statistics/random.js';

export interface Setting {
  examples: number;
  /** The standard deviation of the true accuracy between seeds, in points. */
  seedDeviation: number;
  /** Each trial draws a new test set, and two entries of the same true accuracy. */
  trials: number;
}

/** In percent: of all entries, and of all pairs. */
interface Rates {
  coverage: number;
  falsePositives: number;
}

type Statistic = (typeof STATISTICS)[number];

const STATISTICS = ['median', 'mean'] as const;
const SEEDS = 5;
const TRUTH = 85;
/** The share of examples whose difficulty an entry, and then each of its runs, draws anew. */
const REDRAWN = 0.15;
const TRIALS_PER_PLAN = 10;

const accuracy = createMetric('accuracy') as Metric<'classes'>;

/**
 * Every example has a difficulty, uniform from 0 to 1, and a run is right where that is below the
 * run's true accuracy. Those are normal about `TRUTH`, which is so both their median and their mean.
 */
export function simulate({ examples, seedDeviation, trials }: Setting): Record<Statistic, Rates> {
  const seedOf = (purpose: number): Uint8Array =>
    new Uint8Array(Int32Array.of(examples, 10 * seedDeviation, purpose).buffer);
  const random = seededRandom(seedOf(-1));
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const rows = Int32Array.from({ length: examples }, (_, row) => row);
  const prepared = accuracy.prepare({ labels: ['right', 'wrong'], of: new Int32Array(examples) });
  const shared = new Float64Array(examples);
  const own = new Float64Array(examples);
  const predictions = new Int32Array(examples);

  function redraw(difficulty: number): number {
    const draw = random();
    return draw < REDRAWN ? draw / REDRAWN : difficulty;
  }

  function entry(plan: Plan): Record<Statistic, Estimate> {
    for (let row = 0; row < examples; row++) own[row] = redraw(shared[row]);
    const runs = Array.from({ length: SEEDS }, () => {
      const skill = (TRUTH + seedDeviation * normal()) / 100;
      for (let row = 0; row < examples; row++) predictions[row] = redraw(own[row]) < skill ? 0 : 1;
      return resample(accuracy, prepared.tally(predictions, plan.blocks), plan);
    });
    const { seedVariance, ...uncertainty } = taskUncertainty(runs, plan);
    const { median, mean } = seedSummary(uncertainty.seeds);
    return {
      median: { ...uncertainty, value: median, seedVariance: seedVariance.median },
      mean: { ...uncertainty, value: mean, seedVariance: seedVariance.mean },
    };
  }

  const shape = { range: [0, 100], units: examples, proportion: true } as const;
  const covered = { median: 0, mean: 0 };
  const significant = { median: 0, mean: 0 };
  let plan = resamplingPlan(rows, seedOf(0));
  for (let trial = 1; trial <= trials; trial++) {
    for (let row = 0; row < examples; row++) shared[row] = random();
    const pair = [entry(plan), entry(plan)];
    for (const statistic of STATISTICS) {
      const [a, b] = pair.map((estimates) => estimates[statistic]);
      for (const [low, high] of [confidenceInterval(a, shape), confidenceInterval(b, shape)]) {
        if (low <= TRUTH && TRUTH <= high) covered[statistic]++;
      }
      if (compareEstimates(a, b).significant) significant[statistic]++;
    }
    if (trial % TRIALS_PER_PLAN === 0) plan = resamplingPlan(rows, seedOf(trial));
  }
  const rates = (statistic: Statistic): Rates => ({
    coverage: (100 * covered[statistic]) / (2 * trials),
    falsePositives: (100 * significant[statistic]) / trials,
  });
  return { median: rates('median'), mean: rates('mean') };
}
