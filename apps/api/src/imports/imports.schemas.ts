import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { flag } from '../http/schemas.js';

export const pushQuery = z.object({
  keepFiles: flag
    .optional()
    .describe('Takes each file that is not sent from the last successful push.'),
});
export type PushQuery = z.infer<typeof pushQuery>;

export const pushFields = z.strictObject({
  definition: z.string('is required').describe('The text of benchmark.yaml.'),
});

export const importSchema = z
  .object({
    id: z.uuid(),
    slug: z.string(),
    status: z.enum(['queued', 'running', 'imported', 'rejected', 'failed']),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema),
    versions: z
      .array(
        z.object({ phase: z.string(), version: z.int(), isNew: z.boolean(), isLive: z.boolean() }),
      )
      .describe("Each phase's test set, once imported."),
  })
  .meta({ id: 'Import' });
export type ImportView = z.infer<typeof importSchema>;
