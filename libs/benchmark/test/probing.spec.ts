import { benchmarkOf, randomOf, SPLIT_KEY } from './harness.js';

const SIZE = 10_000;
const SUBMISSIONS = 1000;

const bits = (seed: number | string) => randomOf(seed, SIZE).map((x) => Number(x < 0.5));

it('lets voting over random submissions climb the public part, and not the private', async () => {
  const task = {
    name: 'T',
    type: 'classification',
    labels: [0, 1],
    metrics: 'accuracy',
    gold: 'gold.txt',
  };
  const { submit, track } = await benchmarkOf(
    { feedback: 'sealed', tasks: [task] },
    { 'gold.txt': bits('gold').join('\n') },
    { splitKey: SPLIT_KEY },
  );
  const scoresOf = async (guess: number[], bases: string[]) => {
    const { scores } = await submit({ 'T.txt': guess.join('\n') }, track, { bases });
    return scores.map(({ result }) => result.score.median);
  };

  // Each guess votes by how far its shown score is from chance: against itself, if below.
  const votes = new Array(SIZE).fill(0);
  for (let seed = 0; seed < SUBMISSIONS; seed++) {
    const guess = bits(seed);
    const [score] = await scoresOf(guess, ['public']);
    const weight = Math.round(10 * score) - 500;
    guess.forEach((bit, row) => (votes[row] += bit ? weight : -weight));
  }

  const [shown, sealed] = await scoresOf(
    votes.map((vote) => Number(vote > 0)),
    ['public', 'private'],
  );
  expect(shown).toBeGreaterThan(60);
  expect(Math.abs(sealed - 50)).toBeLessThan(2);
}, 180_000);
