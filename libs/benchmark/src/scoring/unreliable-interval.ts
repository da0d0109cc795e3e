/** When a 95% interval cannot be taken at its word. `npm run bench:coverage` tests these limits. */
import { type Plan, type ResampledRun, strainOf, UNBOUNDED } from '@holdout/metrics';
import type { Finding, ScoredTask, Summary, Unreliable } from '../model/index.js';

// Boards show these, so they name no label and no count.
const MESSAGES = {
  'whole-range':
    'The interval spans every possible score, so it says nothing. The test set needs more ' +
    'independent examples, queries or clusters.',
  'few-decide':
    'The interval may be too narrow: too few examples or clusters make the score vary, as with ' +
    'few errors, a rare class, outliers or one large cluster.',
  'size-bias':
    'The interval may be off centre: the score depends on the size of the test set, as a macro ' +
    'average does when many classes are rare.',
};

const FEWEST_DECIDERS = 5;
/** Even normal blocks count as only a third as many deciders, so a plan of few pooled blocks needs fewer. */
const POOLED_BLOCKS_PER_DECIDER = 7;
/** In standard errors. A bias of a half leaves a coverage of 92%, and estimates of it fall a little short. */
const LARGEST_BIAS = 0.4;
/** The share of a suite's standard error that those of its unreliable tasks may add up to. */
const LARGEST_SHARE = 0.5;

/** What is known against a score's interval. */
export interface Doubts {
  bias: number;
  reason?: keyof typeof MESSAGES;
}

/** The doubts about one metric, from its independent runs. */
export function doubtsOfMetric(runs: ResampledRun[], plan: Plan, proportion = false): Doubts {
  const strain = strainOf(runs);
  if (!strain) return { bias: 0 };
  const { units, blocks } = plan;
  const needed = Math.min(
    FEWEST_DECIDERS,
    blocks.count < units ? blocks.count / POOLED_BLOCKS_PER_DECIDER : Infinity,
  );
  // Wilson's interval holds for independent examples, however few of them are wrong.
  const isWilson = (): boolean => proportion && blocks.of.filter((at) => at >= 0).length === units;
  const isFew = strain.deciders < needed && !isWilson();
  return { bias: strain.bias, ...(isFew && { reason: 'few-decide' }) };
}

/** The doubts about a task's score, which is the mean of its metrics. */
export const doubtsOfMean = (metrics: Doubts[]): Doubts => ({
  bias: metrics.reduce((total, { bias }) => total + bias / metrics.length, 0),
  reason: metrics.find(({ reason }) => reason)?.reason,
});

/** The doubts about a suite's score. The tasks' shares add up to 1. */
export function doubtsOfSuite(tasks: { share: number; doubts: Doubts; score: Summary }[]): Doubts {
  const parts = tasks.map(({ share, doubts, score }) => ({
    bias: share * doubts.bias,
    reach: share * halfWidthOf(score),
    reason: score.intervalUnreliable?.reason,
  }));
  const doubted = parts.filter(({ reason }) => reason);
  const reach = doubted.reduce((total, part) => total + part.reach, 0);
  const matters = reach > LARGEST_SHARE * Math.hypot(...parts.map((part) => part.reach));
  const isBiased = doubted.every(({ reason }) => reason === 'size-bias');
  return {
    bias: parts.reduce((total, { bias }) => total + bias, 0),
    ...(matters && { reason: isBiased ? 'size-bias' : 'few-decide' }),
  };
}

const halfWidthOf = ({ meanInterval: [low, high] }: Summary): number => high / 2 - low / 2;

/** Why this score's intervals are unreliable, if they are. */
export function unreliability(
  score: Summary,
  [least, most]: readonly [number, number],
  { bias, reason }: Doubts,
): Unreliable | undefined {
  const [low, high] = score.interval;
  // That is how a result says that it has no interval.
  if (low === -UNBOUNDED && high === UNBOUNDED) return undefined;
  const isWhole = low <= least && high >= Math.min(most, UNBOUNDED);
  const isBiased = Math.abs(bias) > (LARGEST_BIAS * halfWidthOf(score)) / 1.96;
  const found = isWhole ? 'whole-range' : (reason ?? (isBiased ? 'size-bias' : undefined));
  return found && { reason: found, message: MESSAGES[found] };
}

export function unreliableInterval({ result }: ScoredTask): Finding[] {
  const found = result.score.intervalUnreliable;
  return found ? [{ code: 'interval-unreliable', message: found.message }] : [];
}
