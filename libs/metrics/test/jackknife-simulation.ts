import {
  compareEstimates,
  confidenceInterval,
  type Estimate,
  jackknifePlan,
  jackknifeTally,
  type Plan,
  resample,
  taskUncertainty,
} from '@holdout/metrics';
import { seededRandom } from '../src/statistics/random.js';

type Random = () => number;

/** A score as an organiser's program gives it: one number for a list of rows. */
interface Scorer<Row = any> {
  draw(random: Random): Row;
  score(rows: Row[]): number;
  /** The score of endlessly many rows, worked out from how they are drawn. */
  truth: number;
}

const ROWS = 800;
const TRIALS_PER_PLAN = 20;

const normal = (random: Random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

type Labelled = { gold: number; predicted: number };

/** The gold is any of the classes. Seven times in ten it is predicted, and otherwise the next one is. */
function drawClass(random: Random, classes: number): Labelled {
  const gold = Math.floor(random() * classes);
  return { gold, predicted: random() < 0.7 ? gold : (gold + 1) % classes };
}

function macroF1(rows: Labelled[], classes: number) {
  const [right, named] = [new Array(classes).fill(0), new Array(classes).fill(0)];
  for (const { gold, predicted } of rows) {
    named[gold]++;
    named[predicted]++;
    if (gold === predicted) right[gold]++;
  }
  return mean(right.map((count, at) => (2 * count) / named[at]));
}

export const SCORERS: Record<string, Scorer> = {
  Accuracy: {
    draw: (random) => Number(random() < 0.85),
    score: mean,
    truth: 0.85,
  },
  'Macro F1 of 6 classes': {
    draw: (random) => drawClass(random, 6),
    score: (rows) => macroF1(rows, 6),
    truth: 0.7,
  },
  'Mean of two macro F1s, the second where the first label is right': {
    draw: (random) => [drawClass(random, 6), drawClass(random, 10)],
    score: (rows: Labelled[][]) => {
      const firsts = rows.map(([first]) => first);
      const seconds = rows.filter(([a]) => a.gold === a.predicted).map(([, second]) => second);
      return (macroF1(firsts, 6) + macroF1(seconds, 10)) / 2;
    },
    truth: 0.7,
  },
  'Root mean squared error': {
    draw: (random) => 2 * normal(random),
    score: (errors: number[]) => Math.sqrt(mean(errors.map((error) => error * error))),
    truth: 2,
  },
  'Median absolute error': {
    draw: (random) => Math.abs(normal(random)),
    score: (errors: number[]) => {
      const sorted = Float64Array.from(errors).sort();
      return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
    },
    truth: 0.67449,
  },
};

function estimateOf(scorer: Scorer, rows: unknown[], plan: Plan): Estimate {
  const without = Array.from({ length: plan.blocks.count }, (_, group) =>
    scorer.score(rows.filter((_, row) => plan.blocks.of[row] !== group)),
  );
  const tally = jackknifeTally(scorer.score(rows), without);
  const run = resample({ scale: 1, direction: 'higher' }, tally, plan);
  return { ...taskUncertainty([run], plan), value: run.value, seedVariance: 0 };
}

/** Each trial draws 800 rows for each of two entries that are equally good. The rates are in percent. */
export function simulateJackknife(scorer: Scorer, trials: number) {
  const seedOf = (purpose: number) => new Uint8Array(Int32Array.of(purpose).buffer);
  const random = seededRandom(seedOf(-1));
  const units = Array.from({ length: ROWS }, (_, row) => row);
  const shape = { range: [-Infinity, Infinity], units: ROWS } as const;
  let plan = jackknifePlan(units, seedOf(0));
  let [covered, significant] = [0, 0];
  for (let trial = 1; trial <= trials; trial++) {
    const draw = () => units.map(() => scorer.draw(random));
    const pair = [estimateOf(scorer, draw(), plan), estimateOf(scorer, draw(), plan)];
    for (const [low, high] of pair.map((estimate) => confidenceInterval(estimate, shape))) {
      if (low <= scorer.truth && scorer.truth <= high) covered++;
    }
    if (compareEstimates(pair[0], pair[1]).significant) significant++;
    if (trial % TRIALS_PER_PLAN === 0) plan = jackknifePlan(units, seedOf(trial));
  }
  return { coverage: (50 * covered) / trials, falsePositives: (100 * significant) / trials };
}
