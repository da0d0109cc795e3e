import type { ColumnName } from '@holdout/formats';
import * as z from 'zod';

export const columnNameSchema = z
  .union([z.string(), z.int()])
  .describe("A column's name or, in a file with no header, its number from 1.");

export const problemSchema = z.object({
  code: z.string().describe('Stable, for scripts.'),
  file: z.string().optional(),
  line: z.int().optional().describe('From 1.'),
  message: z.string(),
  columns: z
    .array(columnNameSchema)
    .optional()
    .describe('Where it is in doubt which column holds the predictions, those that could.'),
});

export const intervalSchema = z.tuple([z.number(), z.number()]);

export const unreliableSchema = z
  .object({
    reason: z.string().describe('Stable, for scripts. Later releases may add reasons.'),
    message: z.string().describe('A fixed sentence for the reason. It names no label or count.'),
  })
  .describe(
    'Present if the intervals may hold the truth well under 95% of the time, or say nothing.',
  );
export type Unreliable = z.infer<typeof unreliableSchema>;

export const summarySchema = z.object({
  median: z.number(),
  mean: z.number(),
  sd: z.number().nullable().describe('The sample standard deviation; null with one seed.'),
  seeds: z.array(z.number()).describe("Each run's score."),
  interval: intervalSchema.describe(
    'The 95% interval of the median. An end that the data cannot bound is the largest double. ' +
      'If both are, there is no interval.',
  ),
  meanInterval: intervalSchema.describe('The 95% interval of the mean.'),
  seedVarianceIncluded: z
    .boolean()
    .describe(
      'False with one run, or identical ones: the intervals then cover the test set alone.',
    ),
  intervalUnreliable: unreliableSchema.optional(),
});
export type Summary = z.infer<typeof summarySchema>;

export const metricResultSchema = summarySchema
  .extend({
    median: z.number().nullable(),
    mean: z.number().nullable(),
    seeds: z.array(z.number().nullable()),
    interval: intervalSchema.nullable(),
    meanInterval: intervalSchema.nullable(),
    signature: z.string(),
  })
  .describe(
    'A run in which the metric is undefined is null, and counts as 0 in the averages. ' +
      'If every run is, the averages and intervals are null too.',
  );
export type MetricResult = z.infer<typeof metricResultSchema>;

export const breakdownSchema = z.object({
  id: z.string().describe('Stable, for scripts.'),
  title: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
});
export type Breakdown = z.infer<typeof breakdownSchema>;

export const selfReportedSchema = z
  .literal(true)
  .optional()
  .describe('The predictions of this kind of task cannot be verified.');

export const sliceResultSchema = z.object({
  score: summarySchema
    .nullable()
    .describe(
      'Null if a metric is undefined on these rows in some run, or a program failed on them.',
    ),
  examples: z.int().describe('How many rows were scored.'),
});
export type SliceResult = z.infer<typeof sliceResultSchema>;

export const taskResultSchema = z.object({
  score: summarySchema,
  metrics: z.record(z.string(), metricResultSchema),
  selfReported: selfReportedSchema,
  breakdown: z
    .array(breakdownSchema)
    .optional()
    .describe('Tables that explain the score, in points or counts, as means over the seeds.'),
  slices: z
    .record(z.string(), z.record(z.string(), sliceResultSchema))
    .optional()
    .describe("The task's score on the rows with each value of each of its slice columns."),
});
export type TaskResult = z.infer<typeof taskResultSchema>;

const digitsSchema = z.object({
  decimals: z.int(),
  significant: z
    .int()
    .optional()
    .describe(
      'For a score of unknown scale: add decimals until it has this many significant digits.',
    ),
});

const precisionSchema = digitsSchema
  .extend({
    rounding: z
      .object({
        decimals: z
          .int()
          .describe('Scores were rounded to this many, unless `significant` is set.'),
        significant: z
          .int()
          .optional()
          .describe('They kept this many significant digits instead, and one more from 100 up.'),
      })
      .nullable()
      .describe('How the feedback policy rounded these scores, if it did. Show no further digit.'),
    tasks: z.record(
      z.string(),
      digitsSchema.extend({ metrics: z.record(z.string(), digitsSchema) }),
    ),
  })
  .meta({
    id: 'Precision',
    description: "The digits to show of the overall score, and of each task's score and metrics.",
  });

export const resultSchema = z.object({
  basis: z.enum(['all', 'public', 'private']).describe('The rows behind the numbers.'),
  ownUnits: z
    .literal(true)
    .optional()
    .describe(
      "A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.",
    ),
  precision: precisionSchema,
  score: summarySchema,
  tasks: z.record(z.string(), taskResultSchema),
});
export type Result = z.infer<typeof resultSchema>;
export type Basis = Result['basis'];

/** `ownUnits` for the scores of these tasks. JSON has the key only where it is true. */
export const unitsFlag = (tasks: readonly Pick<Result, 'ownUnits'>[]): Pick<Result, 'ownUnits'> =>
  tasks.some(({ ownUnits }) => ownUnits) ? { ownUnits: true } : {};

export interface RunName {
  file: string;
  task: string;
  seed: string;
  /** The column that was read. Absent if the file has no columns, or was refused. */
  column?: ColumnName;
}

/** One file that was read without a problem. Only its task's type looks inside `predictions`. */
export interface Run extends RunName {
  predictions: unknown;
  fingerprint: string;
}
