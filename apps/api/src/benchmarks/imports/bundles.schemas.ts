import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';

export const bundleQuery = z.object({
  slug: z
    .string()
    .regex(/^[a-z0-9][a-z0-9._-]{0,63}$/, 'must be lower-case letters, digits and hyphens')
    .optional()
    .describe(
      'The benchmark that it is for. An admin may leave it out, to take it from the title.',
    ),
});
export type BundleQuery = z.infer<typeof bundleQuery>;

export const bundleFields = z.strictObject({});

/** The query parameter by which a check or a push takes a bundle's files. */
export const bundleId = z
  .uuid()
  .optional()
  .describe(
    'A bundle that you had converted, or a proposal. It supplies each file that is not sent.',
  );

export const bundleSchema = z
  .object({
    id: z.uuid(),
    status: z.enum(['queued', 'running', 'converted', 'rejected', 'failed']),
    definition: z.string().nullable().describe('The text of benchmark.yaml, once converted.'),
    terms: z.string().nullable().describe("To be set in the benchmark's rules after the push."),
    problems: z
      .array(problemSchema)
      .describe('Why it was rejected, or what must be mended in the definition.'),
    warnings: z.array(problemSchema).describe('All that was not carried over as it was.'),
  })
  .meta({ id: 'Bundle' });
export type BundleView = z.infer<typeof bundleSchema>;
