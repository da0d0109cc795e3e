import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { boardQuery, displayName, flag } from '../http/schemas.js';
import { releasedResultSchema } from '../results/release.js';
import { declaredFields, declaredSchema } from './declared.js';

export const submitFields = z.strictObject({
  name: displayName.describe('What the board calls this entry.'),
  private: flag.optional().describe('Keeps the entry off the board.'),
  ...declaredFields.shape,
});

// Strict, so that a misspelt dryRun does not spend quota.
export const submitQuery = z.strictObject({
  ...boardQuery.shape,
  dryRun: flag.optional().describe('Checks the files without scoring them or spending quota.'),
});
export type SubmitQuery = z.infer<typeof submitQuery>;

export const submitHeaders = z.object({
  'idempotency-key': z.string().min(1).max(200).optional(),
});

export const teamSchema = z.object({ id: z.uuid(), name: z.string() }).meta({ id: 'Team' });

export const submissionSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    status: z.enum(['queued', 'running', 'scored', 'rejected', 'failed', 'cancelled', 'valid']),
    benchmark: z.string(),
    phase: z.string(),
    track: z.string(),
    team: teamSchema,
    private: z.boolean(),
    declared: declaredSchema,
    receivedAt: z.iso.datetime(),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema),
    files: z
      .array(z.object({ file: z.string(), task: z.string(), seed: z.string() }))
      .optional()
      .describe('Which file was read as which task and seed. For the team and organisers.'),
    ignored: z
      .array(z.string())
      .optional()
      .describe('Files that were not read. For the team and organisers.'),
    result: releasedResultSchema.nullable(),
  })
  .meta({ id: 'Submission' });
export type SubmissionView = z.infer<typeof submissionSchema>;
