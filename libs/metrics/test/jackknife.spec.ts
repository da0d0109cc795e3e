import { jackknifePlan, jackknifeTally, resample, taskUncertainty } from '@holdout/metrics';
import { SCORERS, simulateJackknife } from './jackknife-simulation.js';

const SEED = Uint8Array.of(1);

test('the groups are 20, or the units if those are fewer, and a cluster stays in one', () => {
  const clusters = Array.from({ length: 300 }, (_, row) => row % 100);
  const { count, of } = jackknifePlan(clusters, SEED).blocks;
  expect(count).toBe(20);
  expect(of.slice(0, 100)).toEqual(of.slice(200));
  expect(jackknifePlan([0, 1, -1, 2], SEED).blocks.count).toBe(3);
});

test('the jackknife of a mean resamples the values themselves', () => {
  // The mean of 1, 2, 3 and 10 is 4. Without each in turn it is 5, 14/3, 13/3 and 2.
  const tally = jackknifeTally(4, [5, 14 / 3, 13 / 3, 2]);
  expect(tally.value()).toBe(4);
  expect(tally.value([4, 0, 0, 0])).toBeCloseTo(1, 12);
  expect(tally.value([0, 1, 1, 2])).toBeCloseTo(25 / 4, 12);
});

test('the replicates have the variance of the jackknife formula', () => {
  const without = Array.from({ length: 20 }, (_, group) => 50 + (group % 2 ? 0.1 : -0.1));
  const plan = jackknifePlan([...without.keys()], SEED);
  const run = resample({ scale: 1, direction: 'higher' }, jackknifeTally(50, without), plan);
  const { replicates } = taskUncertainty([run], plan);
  const variance = replicates.reduce((total, one) => total + one * one, 0) / 999;
  // (G - 1) / G × Σ (θ₍g₎ - mean)² is 0.19. A thousand resamples give it to within 4.5%.
  expect(Math.abs(variance / 0.19 - 1)).toBeLessThan(0.135);
});

test.each(['Accuracy', 'Macro F1 of 6 classes', 'Root mean squared error'])(
  'the interval holds the truth 92 to 98 times in 100: %s',
  (name) => {
    const { coverage } = simulateJackknife(SCORERS[name], 300);
    expect(coverage).toBeGreaterThanOrEqual(92);
    expect(coverage).toBeLessThanOrEqual(98);
  },
);
