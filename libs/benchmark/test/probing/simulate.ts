// What a team gains by probing a board. Its model is right on four rows in five, and on the others
// it tosses a coin and knows that it does. So it deserves 90 points, and can gain 10.
import { createHash } from 'node:crypto';
import { viewOf, type Feedback } from '@holdout/rules';
import { benchmarkOf, publicRows, SPLIT_KEY } from '../harness.js';

/** One a day, for three years. */
export const SUBMISSIONS = 1095;
const DOUBTFUL_SHARE = 0.2;

type Answers = Uint8Array;

export const bitsOf = (seed: string, length: number): Answers =>
  createHash('shake128', { outputLength: length })
    .update(seed)
    .digest()
    .map((byte) => byte & 1);

/** A binary task, read and split by the product. */
export const binaryBenchmark = (gold: Answers): ReturnType<typeof benchmarkOf> =>
  benchmarkOf(
    {
      feedback: 'sealed',
      tasks: [
        {
          name: 'T',
          type: 'classification',
          labels: [0, 1],
          metrics: 'accuracy',
          gold: 'gold.txt',
        },
      ],
    },
    { 'gold.txt': gold.join('\n') },
    { splitKey: SPLIT_KEY },
  );

interface Team {
  /** How many scores it may see before it sends the entry that counts. */
  looks: number;
  /** The score that the board shows for these answers. */
  look: (answers: Answers) => number | Promise<number>;
  /** New random answers, the same for one number. */
  toss: (number: number) => Answers;
}

export const STRATEGIES = {
  /** Sends its best entry again. A team that only tries seeds does this too. */
  async luckiest({ looks, look, toss }: Team): Promise<Answers> {
    let best = { score: -Infinity, answers: toss(0) };
    for (let at = 0; at < looks; at++) {
      const answers = toss(at);
      const score = await look(answers);
      if (score > best.score) best = { score, answers };
    }
    return best.answers;
  },

  /**
   * Flips one answer at a time. Rounding hides most single flips, so it first lets them add up until
   * the shown score moves. From that edge, each flip one way shows, and so a flip that does not show
   * went the other way.
   */
  async flipping({ looks, look, toss }: Team): Promise<Answers> {
    const [answers, probe] = [Uint8Array.from(toss(0)), Uint8Array.from(toss(0))];
    if (looks === 0) return answers;
    let shown = await look(probe);
    /** 1 if a better answer would raise the shown score, -1 if a worse one would lower it. */
    let edge = 0;
    for (let row = 0; row < Math.min(looks - 1, probe.length); row++) {
      probe[row] ^= 1;
      const score = await look(probe);
      const move = Math.sign(score - shown);
      if (move > 0 || (move === 0 && edge < 0)) answers[row] ^= 1;
      if (edge === 0) [edge, shown] = [-move, score];
      else probe[row] ^= 1;
    }
    return answers;
  },

  /** Each random entry votes by how far its score is from their mean: against itself, if below. */
  async voting({ looks, look, toss }: Team): Promise<Answers> {
    if (looks === 0) return toss(0);
    const entries = Array.from({ length: looks }, (_, at) => toss(at));
    const scores: number[] = [];
    for (const answers of entries) scores.push(await look(answers));
    const mean = scores.reduce((sum, score) => sum + score) / looks;
    const votes = new Float64Array(entries[0].length);
    entries.forEach((answers, at) => {
      const weight = scores[at] - mean;
      for (let row = 0; row < votes.length; row++) votes[row] += answers[row] * weight;
    });
    return Uint8Array.from(votes, (vote) => Number(vote > 0));
  },
};

export interface Regime {
  feedback: Feedback;
  /** Scores on the ranked rows that a team sees in time to use them. Those of the last period come too late. */
  looks: number;
}

export const REGIMES = {
  full: { feedback: 'full', looks: SUBMISSIONS - 1 },
  rounded: { feedback: 'rounded', looks: SUBMISSIONS - 1 },
  once: { feedback: 'sealed', looks: 0 },
  monthly: { feedback: 'sealed', looks: 36 - 1 },
  weekly: { feedback: 'sealed', looks: 156 - 1 },
  monthlyOfAll: { feedback: 'sealed', looks: SUBMISSIONS - 31 },
} satisfies Record<string, Regime>;

/**
 * The mean gain in points on the rows that rank, and its standard error. The team is taken to know
 * which rows are private, since its other submissions can tell it on the live board.
 */
export async function simulateProbing(
  { feedback, looks }: Regime,
  strategy: keyof typeof STRATEGIES,
  size: number,
  trials: number,
): Promise<{ gain: number; error: number }> {
  const view = viewOf({ feedback }, { withheld: [] }, true);
  const { testSet } = await binaryBenchmark(bitsOf('gold', size));
  const ranked = publicRows(testSet).filter((isPublic) => view.basis === 'all' || !isPublic).length;
  const doubtful = Math.round(DOUBTFUL_SHARE * ranked);
  const deserved = 100 * (1 - doubtful / 2 / ranked);

  // The labels differ in each trial, so the tosses need not.
  const tosses = Array.from({ length: looks + 1 }, (_, at) => bitsOf(`toss ${at}`, doubtful));
  const gains: number[] = [];
  for (let trial = 0; trial < trials; trial++) {
    const gold = bitsOf(`gold ${trial}`, doubtful);
    const accuracy = (answers: Answers): number => {
      let wrong = 0;
      for (let row = 0; row < doubtful; row++) wrong += answers[row] ^ gold[row];
      return (100 * (ranked - wrong)) / ranked;
    };
    const last = await STRATEGIES[strategy]({
      looks,
      look: (answers) => view.round(accuracy(answers)),
      toss: (number) => tosses[number],
    });
    gains.push(accuracy(last) - deserved);
  }
  const gain = gains.reduce((sum, one) => sum + one) / trials;
  const squares = gains.reduce((sum, one) => sum + (one - gain) ** 2, 0);
  return { gain, error: Math.sqrt(squares / (trials - 1) / trials) };
}
