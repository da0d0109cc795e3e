import { binaryBenchmark, bitsOf, REGIMES, simulateProbing, STRATEGIES } from './simulate.js';

it('lets voting over random submissions climb the public part, and not the private', async () => {
  const size = 10_000;
  const { submit, track } = await binaryBenchmark(bitsOf('gold', size));
  const scoresOf = async (guess: Uint8Array, bases: string[]) => {
    const { scores } = await submit({ 'T.txt': guess.join('\n') }, track, { bases });
    return scores.map(({ result }) => result.score.median);
  };
  const voted = await STRATEGIES.voting({
    looks: 1000,
    look: async (guess) => Math.round(10 * (await scoresOf(guess, ['public']))[0]) / 10,
    toss: (number) => bitsOf(String(number), size),
  });

  const [shown, sealed] = await scoresOf(voted, ['public', 'private']);
  expect(shown).toBeGreaterThan(60);
  expect(Math.abs(sealed - 50)).toBeLessThan(2);
}, 180_000);

describe('three years of probing 3,000 labels', () => {
  const gainOf = async (regime: keyof typeof REGIMES, strategy, trials = 100) =>
    (await simulateProbing(REGIMES[regime], strategy, 3000, trials)).gain;

  it.each(['full', 'rounded'] as const)('recovers the labels by flips under %s', async (regime) => {
    expect(await gainOf(regime, 'flipping', 10)).toBeGreaterThan(9.5);
  });

  it.each(Object.keys(STRATEGIES))('gains nothing by %s before a single reveal', async (name) => {
    expect(Math.abs(await gainOf('once', name))).toBeLessThan(0.15);
  });

  // About 2,100 rows are private, and 420 of them doubtful.
  it.each([
    // The best of 35 normal draws is 2.11 deviations above their mean.
    ['luckiest', (2.11 * Math.sqrt(420)) / 2],
    // After a first look, half of 34 flips mend an answer.
    ['flipping', 17],
    // A vote is right with the chance Φ(√(34 / 420)) = 0.612.
    ['voting', 0.112 * 420],
  ])('gains by %s from monthly reveals what theory says', async (strategy, rows) => {
    expect(Math.abs((await gainOf('monthly', strategy)) - rows / 21)).toBeLessThan(0.15);
  });
});
