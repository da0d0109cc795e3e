import { createMetric, score, seededRandom, seedSummary } from '@holdout/metrics';
import { expectClose, readFixture } from './cases.js';

it.each(readFixture('regression-edge-cases.json'))('$name', ({ gold, predictions, expected }) => {
  const { kendallTauB: kendall, ...rest } = expected;
  for (const [id, value] of Object.entries<number | null>({ kendall, ...rest })) {
    expectClose(score(id, gold, predictions), value);
  }
});

it("resamples Kendall's tau on many rows almost as if it counted the pairs again", () => {
  const random = seededRandom(Uint8Array.of(1));
  const gold = Array.from({ length: 1500 }, () => Math.floor(6 * random()));
  const predictions = gold.map((value) => Math.round(2 * (value + 4 * random())));
  const blocks = { count: 100, of: Int32Array.from(gold, (_, row) => row % 100) };
  const tally = createMetric('kendall')
    .prepare(gold as never)
    .tally(predictions as never, blocks);
  const draws = Array.from({ length: 50 }, () => {
    const weights = new Uint8Array(100);
    for (let drawn = 0; drawn < 100; drawn++) weights[Math.floor(100 * random())]++;
    return [tally.value(weights)!, tally.approximate!(weights)!];
  });
  const spread = seedSummary(draws.map(([exact]) => exact)).sd!;
  expect(seedSummary(draws.map(([exact, near]) => exact - near)).sd).toBeLessThan(spread / 10);
  expectClose(tally.approximate!(new Uint8Array(100).fill(1)), tally.value());
});
