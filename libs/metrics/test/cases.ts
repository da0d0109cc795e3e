import { readFileSync } from 'node:fs';
import { MetricError, score, type Summary } from '@holdout/metrics';

export const readFixture = (name: string): any[] =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8'));

export function expectClose(actual: number | null, expected: number | null) {
  if (expected === null || actual === null) expect(actual).toBe(expected);
  else expect(Math.abs(actual - expected)).toBeLessThan(1e-9);
}

export function expectSummary(summary: Summary, expected: any) {
  expectClose(summary.median, expected.median);
  expectClose(summary.mean, expected.mean);
  if ('sampleStd' in expected) expectClose(summary.sd, expected.sampleStd);
  expected.perSeed?.forEach((value: number, i: number) => expectClose(summary.seeds[i], value));
}

/** Checks every figure of a scikit-learn case for which there is a metric. */
export function expectClassification({ options, expected }: any, gold: any[], predictions: any[]) {
  const { zeroDivision, labels, positiveLabel: positive } = options;
  const of = (id: string, more = {}) => score(id, gold, predictions, { zeroDivision, ...more });
  if (expected.error) {
    expect(() => (positive ? of('f1', { positive }) : of('macro-f1'))).toThrow(MetricError);
    return;
  }
  const expectAverage = (average: string, chosen: string[] | undefined, values: any) => {
    expectClose(of('precision', { average, labels: chosen }), values.precision);
    expectClose(of('recall', { average, labels: chosen }), values.recall);
    expectClose(of(`${average}-f1`, { labels: chosen }), values.f1);
  };

  for (const id of ['accuracy', 'mcc']) expectClose(score(id, gold, predictions), expected[id]);
  for (const average of ['micro', 'macro', 'weighted']) {
    expectAverage(average, labels, expected[average]);
  }
  for (const [label, values] of Object.entries(expected.perClass)) {
    expectAverage('macro', [label], values);
  }
  for (const [id, value] of Object.entries<number>(expected.binary ?? {})) {
    expectClose(of(id, { positive }), value);
  }
}
