import { z } from 'zod';

/** Why a test example is flagged. The last two come from a scan of a corpus. */
export const REASONS = [
  'exact',
  'normalised',
  'near',
  'possible',
  'shared-field',
  'repeated',
  'overlap',
  'contaminated',
] as const;
export type Reason = (typeof REASONS)[number];

/** What the clean part leaves out, unless the organiser chooses otherwise. */
export const USUAL_REASONS: Reason[] = ['exact', 'normalised', 'near', 'contaminated'];

export const matchSchema = z.object({
  id: z.string(),
  otherId: z.string(),
  kind: z.enum(['exact', 'normalised', 'near']),
  exact: z.boolean().describe('Equal after trimming, with the fields in their own order.'),
  similarity: z.number().describe("Jaccard's, of character 5-grams; the least of the fields'."),
  possible: z.boolean().describe('Under 8 words, so it may be chance.'),
  swapped: z.boolean(),
  labelsConflict: z.boolean().nullable().describe('Null where a label is lacking.'),
  copies: z.int().describe('Rows of the other split that have this text.'),
  text: z.array(z.string()).optional().describe('Absent where it is withheld.'),
  otherText: z.array(z.string()).optional(),
});
export type Match = z.infer<typeof matchSchema>;

/** Each count is of all matching examples of a list's first split, even if the list is cut. */
export const countsSchema = z.object({
  testRows: z.int(),
  trainRows: z.int().nullable(),
  validationRows: z.int().nullable(),
  duplicates: z.int(),
  exact: z.int().describe('Of `duplicates`.'),
  validationDuplicates: z.int(),
  validationInTrain: z.int(),
  repeats: z.int(),
  sharedFields: z.int(),
  conflicts: z.int().describe('Test rows that have a match with another label.'),
});

const shares = z.record(z.string(), z.number());

export const taskReportSchema = z.object({
  fields: z.array(z.string()),
  counts: countsSchema,
  duplicates: z.array(matchSchema.extend({ trainId: z.string() })).describe('Test rows in train.'),
  validationDuplicates: z.array(matchSchema).describe('Test rows in validation.'),
  validationInTrain: z.array(matchSchema),
  repeats: z.array(matchSchema).describe('Test rows that repeat an earlier one.'),
  sharedFields: z
    .array(matchSchema)
    .describe('Test rows of several fields with any of them in train, whole duplicates too.'),
  time: z
    .object({
      earliestTest: z.string(),
      latestTrain: z.string(),
      later: z.int().describe('Training rows later than the earliest test row.'),
      laterIds: z.array(z.string()).describe('The first of them.'),
      undated: z.int(),
    })
    .nullable(),
  balance: z
    .object({
      test: shares,
      train: shares.nullable(),
      validation: shares.nullable(),
      majorityBaseline: z.number().describe('The accuracy of the commonest test class, in points.'),
    })
    .nullable()
    .describe("Each class's share, from 0 to 1."),
  shifts: z.array(
    z.object({
      split: z.enum(['train', 'validation']),
      distance: z.number().describe('From the test labels, from 0 to 1.'),
      p: z.number(),
      shifted: z.boolean(),
    }),
  ),
  advice: z.array(z.object({ code: z.string(), message: z.string() })),
  flags: z.array(z.object({ id: z.string(), reason: z.enum(REASONS) })),
});
export type TaskReport = z.infer<typeof taskReportSchema>;
