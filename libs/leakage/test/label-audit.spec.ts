import { chiSquaredTail, kolmogorovTail } from '../src/labels/tails.js';
import { audit } from './tasks.js';

const classes = (...sizes: number[]) =>
  sizes.flatMap((size, at) => Array.from({ length: size }, () => ({ label: `secret${at}` })));

// The p-values are from SciPy 1.17: chi2.sf, kstwobign.sf, and chi2_contingency uncorrected.
describe('the set itself', () => {
  it.each([
    [0.5, 1, 0.47950012218695337],
    [3.1, 1, 0.07829229414640966],
    [10, 2, 0.006737946999085468],
    [2, 7, 0.9598403687301016],
    [120, 99, 0.07424385580596692],
    [200, 3, 4.218541107192018e-43],
    [1010, 1000, 0.40603315094773595],
  ])('has the tail of chi-squared at %d with %d degrees', (statistic, freedom, p) => {
    expect(chiSquaredTail(statistic, freedom) / p).toBeCloseTo(1, 9);
  });

  it.each([
    [0.3, 0.9999906941986655],
    [1.36, 0.049485876755377876],
    [3, 3.045995948942526e-8],
  ])("has Kolmogorov's tail at %d", (x, p) => {
    expect(kolmogorovTail(x) / p).toBeCloseTo(1, 9);
  });

  it('gives the balance, the baseline and the shift of classes', async () => {
    const { balance, shifts } = await audit({
      test: classes(50, 30, 20),
      train: classes(300, 400, 300),
      validation: classes(3, 4, 3),
    });
    expect(balance).toMatchObject({
      test: { secret0: 0.5, secret1: 0.3, secret2: 0.2 },
      train: { secret0: 0.3, secret1: 0.4, secret2: 0.3 },
      majorityBaseline: 50,
    });
    expect(shifts).toMatchObject([
      { distance: expect.closeTo(0.2, 12), p: expect.closeTo(0.000216141686, 11), shifted: true },
      { split: 'validation', distance: expect.closeTo(0.2, 12), shifted: false },
    ]);
  });

  it('passes over a shift that is significant but small', async () => {
    const [shift] = (await audit({ test: classes(5200, 4800), train: classes(4900, 5100) })).shifts;
    expect(shift.p).toBeLessThan(0.001);
    expect(shift.shifted).toBe(false);
  });

  it('compares numbers, with ties, by Kolmogorov-Smirnov', async () => {
    const { balance, shifts } = await audit({
      labelKind: 'number',
      test: Array.from({ length: 200 }, (_, at) => ({ label: String((at % 21) / 4) })),
      train: Array.from({ length: 300 }, (_, at) => ({ label: String(((at * 7) % 50) / 8) })),
    });
    expect(balance).toBeNull();
    expect(shifts).toMatchObject([
      { distance: expect.closeTo(0.18, 12), p: expect.closeTo(0.000839375144, 11), shifted: true },
    ]);
  });

  it('advises without naming a label or a share', async () => {
    const { advice } = await audit({ test: classes(93, 7), train: classes(50, 50) });
    expect(advice.map(({ code }) => code)).toEqual([
      'imbalanced-accuracy',
      'small-test-set',
      'rare-classes',
      'label-shift',
      'no-text',
    ]);
    // Wilson's interval for 50 of 100 is 40.4 to 59.6.
    expect(advice[1].message).toContain('±9.6 points');
    expect(JSON.stringify(advice)).not.toMatch(/secret|93|7/);
  });

  it.each([
    [classes(500, 500), 'accuracy'],
    [classes(900, 100), 'mcc'],
  ])('has no quarrel with a large set and a fitting metric', async (test, metric) => {
    const { advice } = await audit({ test, metrics: [metric] });
    expect(advice.map(({ code }) => code)).toEqual(['no-text', 'nothing-to-compare']);
  });
});
