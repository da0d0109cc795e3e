import {
  metricResultSchema,
  resultSchema,
  summarySchema,
  taskResultSchema,
} from '@holdout/benchmark';
import { z } from 'zod';
import { flag } from '../../platform/http/schemas.js';

const PER_RUN = { sd: true, seeds: true } as const;

export const releasedTaskSchema = taskResultSchema.extend({
  score: summarySchema.partial(PER_RUN),
  metrics: z.record(z.string(), metricResultSchema.partial(PER_RUN)),
});

export const releasedResultSchema = z
  .object({
    version: z.int().describe('Of the test set.'),
    basis: resultSchema.shape.basis,
    ownUnits: resultSchema.shape.ownUnits,
    precision: resultSchema.shape.precision,
    score: releasedTaskSchema.shape.score,
    tasks: z.record(z.string(), releasedTaskSchema),
  })
  .meta({ id: 'Result', description: 'A feedback policy leaves out what it withholds.' });
export type ReleasedResult = z.infer<typeof releasedResultSchema>;

/** Which scores a reader asks for. */
export const scoreQuery = z.object({
  basis: resultSchema.shape.basis
    .optional()
    .describe('`public` keeps to the live scores after a reveal.'),
  sealed: flag.optional().describe('For organisers: the sealed scores. The audit log records it.'),
  version: z.coerce
    .number()
    .int()
    .min(1)
    .max(1e9)
    .optional()
    .describe('Of the test set; by default the live one.'),
});
export type ScoreQuery = z.infer<typeof scoreQuery>;

export const resolutionSchema = z
  .object({
    topUnresolved: z
      .boolean()
      .nullable()
      .describe(
        'The first and fifth teams are not distinguishable. Null below five teams, or if either has no interval.',
      ),
    nearCeiling: z.boolean().nullable().describe("The leader's interval reaches the ceiling."),
    saturated: z.boolean().nullable().describe('Both of those.'),
    detectableGap: z
      .number()
      .nullable()
      .describe('The smallest gap between leaders that a paired test finds. Null below two teams.'),
  })
  .meta({ id: 'Resolution' });
