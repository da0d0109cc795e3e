/** When a 95% interval cannot be taken at its word. `npm run bench:coverage` tests these limits. */
import { mean, type Plan, type ResampledRun, strainOf, UNBOUNDED } from '@holdout/metrics';
import type { Finding, ScoredTask, Summary, Unreliable } from '../model/index.js';

// Boards show these, so they name no label and no count.
const MESSAGES = {
  'whole-range':
    'The interval spans every possible score, so it says nothing. The test set needs more ' +
    'independent examples, queries or clusters.',
  'rare-classes':
    'The interval may be too narrow or off centre: the score is a mean over classes, and some ' +
    'have too few examples to be measured.',
  'few-decide':
    'The interval may be too narrow: too few examples or clusters make the score vary, as with ' +
    'few errors, few positives, outliers or one large cluster.',
  'size-bias':
    'The interval may be off centre: the score depends on the size of the test set, as a macro ' +
    'average of rare classes or a small calibration error does.',
};

type Range = readonly [number, number];
type Reason = keyof typeof MESSAGES;

const FEWEST_DECIDERS = 5;
const FEWEST_DECIDERS_OF_SQUARES = 10;
/** Even normal blocks count as only a third as many deciders, so a plan of few pooled blocks needs fewer. */
const POOLED_BLOCKS_PER_DECIDER = 7;
/** In standard errors. A bias of a half leaves a coverage of 92%, and estimates of it fall a little short. */
const LARGEST_BIAS = 0.4;
/** The share of a standard error that may come from rare classes, or from the unreliable parts of an average. */
const LARGEST_SHARE = 0.5;

/** What is known against a score's interval. */
export interface Doubts {
  bias: number;
  rareSpread?: number;
  reason?: Reason;
  /** For an average, the half-width that comes from the parts to which `reason` applies. */
  reach?: number;
}

/** The doubts about one metric, from its independent runs. */
export function doubtsOfMetric(
  runs: ResampledRun[],
  plan: Plan,
  { proportion = false, squaresErrors }: { proportion?: boolean; squaresErrors?: boolean },
): Doubts {
  const strain = strainOf(runs);
  if (!strain) return { bias: 0 };
  const { units, blocks } = plan;
  const needed = Math.min(
    squaresErrors ? FEWEST_DECIDERS_OF_SQUARES : FEWEST_DECIDERS,
    blocks.count < units ? blocks.count / POOLED_BLOCKS_PER_DECIDER : Infinity,
  );
  // Wilson's interval holds for independent examples, however few of them are wrong.
  const isWilson = (): boolean => proportion && blocks.of.filter((at) => at >= 0).length === units;
  const isFew = (strain.deciders < needed && !isWilson()) || runs.some((run) => run.restsOnFew);
  return {
    bias: strain.bias,
    rareSpread: mean(runs.map((run) => run.rareSpread ?? 0)),
    ...(isFew && { reason: 'few-decide' }),
  };
}

/** The doubts about the average of some metrics or tasks, whose shares add up to 1. */
export function doubtsOfAverage(
  scores: { share: number; doubts: Doubts; score: Summary }[],
): Doubts {
  const parts = scores.map(({ share, doubts, score }) => ({
    bias: share * doubts.bias,
    reach: share * halfWidthOf(score),
    reason: score.intervalUnreliable?.reason as Reason | undefined,
  }));
  const doubted = parts.filter(({ reason }) => reason);
  const reach = doubted.reduce((total, part) => total + part.reach, 0);
  const widest = doubted.toSorted((a, b) => b.reach - a.reach).at(0)?.reason;
  return {
    bias: parts.reduce((total, { bias }) => total + bias, 0),
    reason: widest === 'whole-range' ? 'few-decide' : widest,
    reach,
  };
}

const halfWidthOf = ({ meanInterval: [low, high] }: Summary): number => high / 2 - low / 2;

/** Why this score's intervals are unreliable, if they are. */
export function unreliability(
  score: Summary,
  range: Range,
  doubts: Doubts,
): Unreliable | undefined {
  const reason = reasonOf(score, range, doubts);
  return reason && { reason, message: MESSAGES[reason] };
}

function reasonOf(
  score: Summary,
  [least, most]: Range,
  { bias, rareSpread = 0, reason, reach = Infinity }: Doubts,
): Reason | undefined {
  const [low, high] = score.interval;
  // That is how a result says that it has no interval.
  if (low === -UNBOUNDED && high === UNBOUNDED) return undefined;
  if (low <= Math.max(least, -UNBOUNDED) && high >= Math.min(most, UNBOUNDED)) return 'whole-range';
  const standardError = halfWidthOf(score) / 1.96;
  if (rareSpread > LARGEST_SHARE * standardError) return 'rare-classes';
  if (reason && reach > LARGEST_SHARE * halfWidthOf(score)) return reason;
  return Math.abs(bias) > LARGEST_BIAS * standardError ? 'size-bias' : undefined;
}

export function unreliableInterval({ result }: ScoredTask): Finding[] {
  const found = result.score.intervalUnreliable;
  return found ? [{ code: 'interval-unreliable', message: found.message }] : [];
}
