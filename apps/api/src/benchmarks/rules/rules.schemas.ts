import { BENCHMARK_STATUSES, VISIBILITIES } from '@holdout/rules';
import { z } from 'zod';
import { longText, personSchema, warningsSchema } from '../../platform/http/schemas.js';

export const rulesSchema = z
  .object({
    status: z.enum(BENCHMARK_STATUSES),
    visibility: z.enum(VISIBILITIES),
    maxTeamSize: z.int().nullable(),
    teamsLocked: z.boolean(),
    terms: z
      .object({
        text: z.string(),
        version: z.string(),
        acceptedAt: z.iso.datetime().nullable().describe('By the caller.'),
      })
      .nullable(),
    warnings: warningsSchema,
  })
  .meta({ id: 'Rules' });
export type Rules = z.infer<typeof rulesSchema>;

export const rulesChangeSchema = z
  .strictObject({
    status: z.enum(BENCHMARK_STATUSES),
    visibility: z.enum(VISIBILITIES),
    maxTeamSize: z.int().min(1).max(10_000).nullable(),
    teamsLocked: z.boolean(),
    terms: longText(100_000).min(1).nullable(),
  })
  .partial();
export type RulesChange = z.infer<typeof rulesChangeSchema>;

export const acceptSchema = z.strictObject({
  version: z.string('is required').describe('Of the terms that were read.'),
});
export type Accept = z.infer<typeof acceptSchema>;

export const acceptanceListSchema = z
  .object({
    total: z.int(),
    acceptances: z.array(
      z.object({ user: personSchema, version: z.string(), at: z.iso.datetime() }),
    ),
  })
  .meta({ id: 'AcceptanceList' });
export type AcceptanceList = z.infer<typeof acceptanceListSchema>;
