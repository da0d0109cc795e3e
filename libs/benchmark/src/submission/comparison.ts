import { compareEstimates, holm } from '@holdout/metrics';
import { z } from 'zod';
import { intervalSchema } from './result.js';
import { estimateOf, type Spread, type Statistic } from './spread.js';

const pairedTestSchema = z.object({
  difference: z.number().describe('A minus B.'),
  interval: intervalSchema.describe('The 95% interval of the difference.'),
  p: z.number().describe('Two-sided.'),
  significant: z.boolean().describe('At 0.05. If false, the two are not distinguishable.'),
  seedVarianceIncluded: z.boolean().describe('False if either entry has only one run.'),
});

export const comparisonSchema = pairedTestSchema.extend({
  tasks: z
    .record(z.string(), pairedTestSchema)
    .describe(
      "The tasks that both have. `p` and `significant` are corrected across them by Holm's " +
        'method; `interval` is not.',
    ),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** A paired test of two entries that were scored on one test set and track, with one plan key. */
export function compareSpreads(a: Spread[], b: Spread[], statistic: Statistic): Comparison {
  const tests = a.flatMap((own) => {
    const other = b.find(({ task }) => task === own.task);
    return other ? [{ task: own.task, test: pairedTest(own, other, statistic) }] : [];
  });
  const suite = tests.find(({ task }) => task === null);
  if (!suite) throw new Error('Only scored entries can be compared.');

  const tasks = tests.flatMap(({ task, test }) => (task === null ? [] : [{ task, test }]));
  const ps = holm(tasks.map(({ test }) => test.p));
  const corrected = tasks.map(({ task, test }, at) => {
    const significant = test.significant && ps[at] < 0.05;
    return [task, { ...test, p: ps[at], significant }] as const;
  });
  return { ...suite.test, tasks: Object.fromEntries(corrected) };
}

function pairedTest(a: Spread, b: Spread, statistic: Statistic): Omit<Comparison, 'tasks'> {
  const { difference, interval, p, significant } = compareEstimates(
    estimateOf(a, statistic),
    estimateOf(b, statistic),
  );
  return { difference, interval, p, significant, seedVarianceIncluded: a.runs > 1 && b.runs > 1 };
}
