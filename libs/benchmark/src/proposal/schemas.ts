/** What an organiser may correct in a proposal, and what they are shown of it. */
import { FEEDBACKS } from '@holdout/rules';
import * as z from 'zod';

export const PROPOSED_TYPES = [
  'classification',
  'multi-label',
  'regression',
  'multiple-choice',
  'short-answer',
  'extractive-qa',
  'sequence-labelling',
  'dependency-parsing',
  'generation',
] as const;
export type ProposedType = (typeof PROPOSED_TYPES)[number];

/** The most classes that a proposal lists. */
export const MOST_CLASSES = 1000;

const line = z.string().max(200, 'may have 200 characters at most');
const columns = z.array(line).max(MOST_CLASSES);
const count = z.int('must be a whole number').min(1, 'must be 1 or more');

export const proposalChoicesSchema = z
  .strictObject({
    slug: line,
    title: line,
    description: z.string().max(100_000, 'may have 100,000 characters at most'),
    status: z.enum(['draft', 'published']),
    preset: line.describe("Takes the upload for a known data set's files."),
    header: z.boolean().describe('Whether the first row names the columns.'),
    id: line.nullable().describe('The column of ids, or null to number the rows.'),
    text: columns.describe('The columns that participants get. No other is published.'),
    label: columns.describe('The column of labels. A multi-label task may have one for each.'),
    type: z.enum(PROPOSED_TYPES),
    classes: columns.describe('They become public. To send them is to confirm them.'),
    positive: line.describe('The class that `f1`, `precision` and `recall` score.'),
    metric: line,
    shuffle: z.boolean().describe('Gives the rows new ids, in a secret order.'),
    feedback: z.enum(FEEDBACKS),
    opens: line.describe('An instant with a zone, such as 2027-03-01T00:00:00Z.'),
    closes: line,
    quota: z
      .strictObject({ perDay: count, perMonth: count, total: count })
      .partial()
      .describe('Scored submissions for each team. An empty object is no quota.'),
    seeds: count,
    baseline: z.boolean().describe('Also writes the predictions of a trivial system.'),
  })
  .partial()
  .meta({ id: 'ProposalChoices' });
export type ProposalChoices = z.infer<typeof proposalChoicesSchema>;

export const proposalReportSchema = z
  .object({
    choices: proposalChoicesSchema.describe('What was given, and what was proposed for the rest.'),
    rows: z.int(),
    columns: z.array(
      z.object({
        name: z.string(),
        role: z.enum(['id', 'text', 'label', 'hidden']),
        distinct: z.int(),
        examples: z.array(z.string()).describe('A few values, sorted. None of the labels.'),
        note: z.string().nullable().describe('How it would give the label away.'),
      }),
    ),
    classes: z.array(
      z.object({
        name: z.string(),
        rows: z.int(),
        isDoubtful: z
          .boolean()
          .optional()
          .describe(
            'It may mean "no label". Leave it out of `classes`, and its rows are not scored.',
          ),
      }),
    ),
    types: z.array(z.enum(PROPOSED_TYPES)).describe('Those that this kind of file can have.'),
    metrics: z.array(z.string()).describe('Those that fit the type.'),
    presets: z.array(z.string()).describe('Those whose files are all in the upload.'),
    files: z.array(
      z.object({
        path: z.string(),
        role: z.enum(['gold', 'inputs', 'sample', 'baseline']),
        bytes: z.int(),
        preview: z.string().nullable().describe('Its first lines. Never of the gold.'),
      }),
    ),
    baselineName: z.string().nullable(),
  })
  .meta({ id: 'ProposalReport' });
export type ProposalReport = z.infer<typeof proposalReportSchema>;
