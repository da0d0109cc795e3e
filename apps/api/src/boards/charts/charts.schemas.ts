import { BUDGETS } from '@holdout/backend';
import { summarySchema } from '@holdout/benchmark';
import { z } from 'zod';
import { boardScoreQuery, directionSchema } from '../leaderboard/leaderboard.schemas.js';
import { teamSchema } from '../../platform/http/schemas.js';

const point = z.object({
  submissionId: z.uuid(),
  name: z.string(),
  team: teamSchema,
  median: summarySchema.shape.median,
  interval: summarySchema.shape.interval,
  intervalUnreliable: summarySchema.shape.intervalUnreliable,
});
export type ChartPoint = z.infer<typeof point>;

export const historySchema = z
  .object({
    direction: directionSchema,
    records: z
      .array(point.extend({ receivedAt: z.iso.datetime() }))
      .describe('In order of receipt, each entry that beat all earlier ones.'),
  })
  .meta({ id: 'History' });
export type History = z.infer<typeof historySchema>;

export const costsQuery = boardScoreQuery.extend({ budget: z.enum(BUDGETS) });
export type CostsQuery = z.infer<typeof costsQuery>;

export const costsSchema = z
  .object({
    direction: directionSchema,
    total: z.int().describe('Of the entries that declare this budget.'),
    points: z
      .array(point.extend({ cost: z.number(), onFrontier: z.boolean() }))
      .describe('Best first: the whole frontier, and the best others up to 500 in all.'),
  })
  .meta({ id: 'Costs' });
export type Costs = z.infer<typeof costsSchema>;
