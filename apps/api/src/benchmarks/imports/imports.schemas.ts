import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { flag } from '../../platform/http/schemas.js';
import { bundleId } from './bundles.schemas.js';

export const pushQuery = z.object({
  keepFiles: flag
    .optional()
    .describe('Takes each file that is not sent from the last successful push.'),
  bundle: bundleId,
  dryRun: flag.optional().describe('Lists what would change, and changes nothing.'),
  basedOn: z.coerce
    .number()
    .int()
    .min(0)
    .max(1e9)
    .optional()
    .describe(
      'The revision that the definition was edited from, or 0 for a new benchmark. If another push has come since, this one is rejected.',
    ),
});
export type PushQuery = z.infer<typeof pushQuery>;

export const pushFields = z.strictObject({
  definition: z.string('is required').describe('The text of benchmark.yaml.'),
});

export const importSchema = z
  .object({
    id: z.uuid(),
    slug: z.string(),
    status: z
      .enum(['queued', 'running', 'imported', 'valid', 'rejected', 'failed'])
      .describe('`valid` is the end of a dry run that would succeed.'),
    revision: z
      .int()
      .nullable()
      .describe(
        "The benchmark's, after the push. For a dry run, the one that it was judged against.",
      ),
    changes: z
      .array(
        z.object({
          code: z.string(),
          message: z.string(),
          severity: z.enum(['change', 'warning', 'irreversible']),
        }),
      )
      .describe(
        'All that the push changes, or would. Those beyond a plain `change` are among `warnings` too.',
      ),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema),
    hasProgramLog: z
      .boolean()
      .describe('A program printed something, or failed, when it was tried on its sample.'),
    versions: z
      .array(
        z.object({ phase: z.string(), version: z.int(), isNew: z.boolean(), isLive: z.boolean() }),
      )
      .describe("Each phase's test set, once imported."),
  })
  .meta({ id: 'Import' });
export type ImportView = z.infer<typeof importSchema>;
