import { listSlices } from '@holdout/formats';
import { compareEstimates, holm } from '@holdout/metrics';
import * as z from 'zod';
import { intervalSchema, parseSliceKey, recordBy, unreliableSchema } from '../model/index.js';
import { estimateOf, type ResampledScore, type Statistic } from './resampled-score.js';

const pairedTestSchema = z.object({
  difference: z.number().describe('A minus B.'),
  interval: intervalSchema.describe(
    'The 95% interval of the difference. If both ends are the largest double, an entry has no ' +
      'interval and no test was made: `p` and `significant` then mean nothing.',
  ),
  p: z.number().describe('Two-sided.'),
  significant: z.boolean().describe('At 0.05. If false, the two are not distinguishable.'),
  seedVarianceIncluded: z.boolean().describe('False if either entry has only one run.'),
  intervalUnreliable: unreliableSchema
    .optional()
    .describe("Present if either entry's own interval is unreliable. Slices' tests never have it."),
});
export type PairedTest = z.infer<typeof pairedTestSchema>;

export const comparisonSchema = pairedTestSchema.extend({
  tasks: z
    .record(z.string(), pairedTestSchema)
    .describe(
      "The tasks that both have. `p` and `significant` are corrected across them by Holm's " +
        'method; `interval` is not.',
    ),
  slices: z
    .record(z.string(), z.record(z.string(), z.record(z.string(), pairedTestSchema)))
    .optional()
    .describe(
      'The slices that both have, by task, column and value. `p` and `significant` are corrected ' +
        "across all of them by Holm's method, apart from the tasks.",
    ),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** A paired test of two entries that were scored on one test set and track, with one plan key. */
export function compareScores(
  a: ResampledScore[],
  b: ResampledScore[],
  statistic: Statistic,
): Comparison {
  const { suite, ...parts } = compareParts(a, b, statistic);
  if (!suite) throw new Error('Only scored entries can be compared.');
  return { ...suite, ...parts };
}

export type ComparedParts = Pick<Comparison, 'tasks' | 'slices'> & { suite?: PairedTest };

/** The tests of what both entries have. An unfinished one has no score of the suite to test. */
export function compareParts(
  a: ResampledScore[],
  b: ResampledScore[],
  statistic: Statistic,
): ComparedParts {
  const others = new Map(b.map((score) => [score.task, score]));
  const tests = a.flatMap((own) => {
    const other = others.get(own.task);
    return other ? [{ task: own.task, test: pairedTest(own, other, statistic) }] : [];
  });
  const named = tests.flatMap(({ task, test }) =>
    task === null ? [] : [{ task, slice: parseSliceKey(task), test }],
  );
  const tasks = corrected(named.filter(({ slice }) => !slice));
  const slices = corrected(named.flatMap(({ slice, test }) => (slice ? [{ ...slice, test }] : [])));
  return {
    suite: tests.find(({ task }) => task === null)?.test,
    tasks: Object.fromEntries(tasks.map(({ task, test }) => [task, test])),
    ...(slices.length > 0 && {
      slices: recordBy(slices, 'task', (ofTask) =>
        recordBy(ofTask, 'column', (ofColumn) => recordBy(ofColumn, 'value', ([one]) => one.test)),
      ),
    }),
  };
}

export const sliceGapsSchema = z
  .array(pairedTestSchema.extend({ task: z.string(), column: z.string(), value: z.string() }))
  .optional()
  .describe('The tests of `slices` in order: significant gaps first, and then the largest.');

/** Where two entries differ. JSON has the key only if there are slices. */
export function gapsOf({ slices }: Comparison): { sliceGaps?: z.infer<typeof sliceGapsSchema> } {
  if (!slices) return {};
  const sliceGaps = listSlices(Object.entries(slices)).sort(
    (a, b) =>
      Number(b.significant) - Number(a.significant) ||
      Math.abs(b.difference) - Math.abs(a.difference),
  );
  return { sliceGaps };
}

/** Corrects a family of tests by Holm's method. */
function corrected<Item extends { test: PairedTest }>(family: Item[]): Item[] {
  const ps = holm(family.map(({ test }) => test.p));
  return family.map((item, at) => {
    const significant = item.test.significant && ps[at] < 0.05;
    return { ...item, test: { ...item.test, p: ps[at], significant } };
  });
}

function pairedTest(a: ResampledScore, b: ResampledScore, statistic: Statistic): PairedTest {
  const { difference, interval, p, significant } = compareEstimates(
    estimateOf(a, statistic),
    estimateOf(b, statistic),
  );
  return { difference, interval, p, significant, seedVarianceIncluded: a.runs > 1 && b.runs > 1 };
}
