import { problemSchema, proposalChoicesSchema, proposalReportSchema } from '@holdout/benchmark';
import { z } from 'zod';

export const proposalFields = z.strictObject({
  choices: z
    .string()
    .transform((text, context): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        context.addIssue('must be JSON, such as {"label": ["sentiment"]}');
        return z.NEVER;
      }
    })
    .pipe(proposalChoicesSchema)
    .optional()
    .describe('ProposalChoices, as JSON.'),
});

export const proposalFileQuery = z.object({
  path: z.string('is required').describe('As `report.files` lists it.'),
});
export type ProposalFileQuery = z.infer<typeof proposalFileQuery>;

export const proposalSchema = z
  .object({
    id: z.uuid(),
    status: z.enum(['queued', 'running', 'proposed', 'rejected', 'failed']),
    definition: z
      .string()
      .nullable()
      .describe(
        'The text of benchmark.yaml, once there is no problem and `classes` are confirmed.',
      ),
    report: proposalReportSchema.nullable(),
    problems: z
      .array(problemSchema)
      .describe('The code `choose-label` asks for the choice `label`, and so on.'),
    warnings: z.array(problemSchema),
  })
  .meta({ id: 'Proposal' });
export type ProposalView = z.infer<typeof proposalSchema>;
