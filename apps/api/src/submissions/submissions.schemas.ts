import { columnNameSchema, nearlyPerfectSchema, problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { phaseStateSchema } from '../benchmarks/catalogue/benchmarks.schemas.js';
import { problemDocumentSchema } from '../platform/http/api-error.js';
import {
  boardQuery,
  displayName,
  flag,
  instant,
  longText,
  pageQuery,
  teamSchema,
  waitQuery,
} from '../platform/http/schemas.js';
import { scoreQuery, releasedResultSchema } from '../benchmarks/results/results.schemas.js';
import { answersSchema, declaredChanges, declaredFields, declaredSchema } from './declared.js';
import { columnField } from './reading.js';

const description = longText(10_000);

export const submitFields = z.strictObject({
  name: displayName.describe('What the board calls this entry.'),
  private: flag.optional().describe('Keeps the entry off the board.'),
  description: description.optional(),
  anonymous: flag.optional().describe('Hides the team until that is undone.'),
  anonymousUntil: instant.optional().describe('Hides the team until then.'),
  column: columnField
    .optional()
    .describe('The column that holds the predictions: its name, or its number from 1.'),
  ...declaredFields.shape,
});

// Strict, so that a misspelt dryRun does not spend quota.
export const submitQuery = z.strictObject({
  ...boardQuery.shape,
  dryRun: flag.optional().describe('Checks the files without scoring them or spending quota.'),
  baseline: flag
    .optional()
    .describe('For organisers: a point of reference, outside quota and deadlines.'),
});
export type SubmitQuery = z.infer<typeof submitQuery>;

export const allTracksQuery = submitQuery.omit({ track: true }).extend(waitQuery.shape);
export type AllTracksQuery = z.infer<typeof allTracksQuery>;

export const submitHeaders = z.object({
  'idempotency-key': z.string().min(1).max(200).optional(),
});

const status = z.enum(['queued', 'running', 'scored', 'rejected', 'failed', 'cancelled', 'valid']);

export const submissionSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    status,
    queuePosition: z.int().optional().describe('While it is queued. 1 is the next to be scored.'),
    benchmark: z.string(),
    phase: z.string(),
    track: z.string(),
    team: teamSchema,
    shownAs: z.string().describe("The team's name as the public sees it on this entry. Cite this."),
    description: z.string(),
    private: z.boolean(),
    anonymous: z.boolean(),
    baseline: z.boolean(),
    final: z.boolean().optional().describe('Its team chose it. For the team and organisers.'),
    counts: z
      .boolean()
      .optional()
      .describe(
        'A reveal would take it, chosen or not. For the team and organisers, where scores are sealed. It is false for all if that would tell which is best.',
      ),
    formerTeam: z
      .boolean()
      .optional()
      .describe('You sent it, and have since left its team. You see the team as the public does.'),
    late: z.boolean().describe('It came after the closed phase was revealed, and is on no board.'),
    trainedAfterInputs: z
      .boolean()
      .describe('Its declared training cut-off is after the test inputs were published.'),
    withdrawn: z.boolean(),
    disqualified: z.string().nullable().describe('The reason.'),
    sameAs: z
      .array(z.uuid())
      .optional()
      .describe("Other teams' submissions that share a run's predictions. For organisers."),
    nearlyPerfect: nearlyPerfectSchema.optional(),
    hasProgramLog: z
      .boolean()
      .optional()
      .describe("The organiser's program printed something. For organisers."),
    declared: declaredSchema,
    fields: answersSchema,
    receivedAt: z.iso.datetime(),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema),
    files: z
      .array(
        z.object({
          file: z.string(),
          task: z.string(),
          seed: z.string(),
          column: columnNameSchema
            .optional()
            .describe('The column that was read, if the file has columns.'),
        }),
      )
      .optional()
      .describe(
        'Which file and column were read as which task and seed. For the team and organisers.',
      ),
    ignored: z
      .array(z.string())
      .optional()
      .describe('Files that were not read. For the team and organisers.'),
    result: releasedResultSchema
      .nullable()
      .describe('Null unless it is scored and the policy shows it.'),
  })
  .meta({ id: 'Submission' });
export type SubmissionView = z.infer<typeof submissionSchema>;

export const trackSubmissionsSchema = z
  .object({
    submissions: z.array(submissionSchema).describe('One for each track that took the upload.'),
    refused: z
      .array(
        problemDocumentSchema
          .pick({ code: true, detail: true, resetsAt: true })
          .extend({ track: z.string() }),
      )
      .describe('The tracks that have files, but take no submission now.'),
    ignored: z.array(z.string()).describe('The files that went to no track.'),
  })
  .meta({ id: 'TrackSubmissions' });
export type TrackSubmissions = z.infer<typeof trackSubmissionsSchema>;

export const submissionQuery = waitQuery.extend(scoreQuery.shape);
export type SubmissionQuery = z.infer<typeof submissionQuery>;

export const programLogQuery = scoreQuery.pick({ version: true });
export type ProgramLogQuery = z.infer<typeof programLogQuery>;

export const submissionListQuery = boardQuery.extend({
  ...pageQuery.shape,
  status: status.optional(),
  own: flag.optional().describe("For organisers: only their own team's, as anyone else gets."),
  flagged: flag
    .optional()
    .describe(
      "For organisers: only the disqualified, the nearly perfect, and those that share another team's predictions.",
    ),
  sealed: scoreQuery.shape.sealed,
  breakdowns: flag
    .optional()
    .describe("`false` leaves out each task's `breakdown`, which is large if it has many classes."),
});
export type SubmissionListQuery = z.infer<typeof submissionListQuery>;

export const submissionListSchema = z
  .object({ total: z.int(), submissions: z.array(submissionSchema) })
  .meta({ id: 'SubmissionList' });

export const quotaLeftSchema = z
  .object({
    phase: z.string(),
    track: z.string(),
    state: phaseStateSchema.describe('For your team. An archived benchmark is closed.'),
    closes: z.iso.datetime().nullable().describe("With your team's extension."),
    late: z.boolean().describe('A submission now would be marked late, and would not rank.'),
    left: z.int().nullable().describe('The least that any period has left. Null without a limit.'),
    periods: z.array(
      z.object({
        period: z.enum(['perDay', 'perMonth', 'total']),
        allowed: z.int(),
        used: z.int(),
        resetsAt: z.iso.datetime().nullable(),
      }),
    ),
  })
  .meta({ id: 'QuotaLeft' });
export type QuotaLeft = z.infer<typeof quotaLeftSchema>;

export const entryChangeSchema = z
  .strictObject({
    name: displayName,
    description,
    private: z.boolean(),
    anonymous: z.boolean(),
    anonymousUntil: instant,
    ...declaredChanges,
    fields: z
      .record(
        z.string(),
        z.union([z.string(), z.boolean(), z.number()]).transform(String).nullable(),
      )
      .describe(
        "New answers to the organiser's fields, by name. Null removes one. The others stay.",
      ),
    final: z.boolean().describe('Makes it the entry that counts, in place of any other.'),
  })
  .partial();
export type EntryChange = z.infer<typeof entryChangeSchema>;

export const disqualificationSchema = z.strictObject({ reason: longText(1000).min(1) });
export type Disqualification = z.infer<typeof disqualificationSchema>;

/** When an entry stops being anonymous; undefined if neither key says. */
export function anonymityOf(
  anonymous: boolean | undefined,
  until: Date | undefined,
): Date | null | undefined {
  if (anonymous === false) return null;
  return until ?? (anonymous && new Date('9999-01-01T00:00:00Z'));
}
