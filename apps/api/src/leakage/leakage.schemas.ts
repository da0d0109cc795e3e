import { problemSchema } from '@holdout/benchmark';
import {
  countsSchema,
  MATCH_LISTS,
  matchSchema,
  REASONS,
  taskReportSchema,
  USUAL_REASONS,
} from '@holdout/leakage';
import { z } from 'zod';
import { displayName, flag, pageQuery, phaseQuery, waitQuery } from '../platform/http/schemas.js';

const reason = z.enum(REASONS);
const outcome = { problems: z.array(problemSchema), warnings: z.array(problemSchema) };
const sealed = z
  .boolean()
  .describe('What follows from sealed labels is withheld: ask with `sealed=true`.');
const sealedQuery = phaseQuery.extend({
  sealed: flag
    .optional()
    .describe('Adds what follows from sealed labels. The audit log records it.'),
});

export const stateQuery = sealedQuery.extend(waitQuery.shape);
export type StateQuery = z.infer<typeof stateQuery>;

const scanSummarySchema = z.object({
  corpus: z.string(),
  canaryFound: z.boolean(),
  sentAt: z.iso.datetime(),
  tasks: z.array(
    z.object({ name: z.string(), overlap: z.int(), contaminated: z.int(), possible: z.int() }),
  ),
});

const flagCounts = z.record(reason, z.int()).describe('Examples. One may have several reasons.');

export const leakageSchema = z
  .object({
    phase: z.string(),
    version: z.int(),
    status: z.enum(['none', 'queued', 'running', 'audited', 'rejected', 'failed']),
    finishedAt: z.iso.datetime().nullable(),
    ...outcome,
    sealed,
    tasks: z
      .array(
        taskReportSchema
          .pick({ fields: true, time: true, balance: true, shifts: true, advice: true })
          .extend({
            name: z.string(),
            textWithheld: z.boolean().describe('Its text is the hidden gold.'),
            counts: countsSchema.extend({ conflicts: countsSchema.shape.conflicts.nullable() }),
            flags: flagCounts,
          }),
      )
      .describe('Empty until audited.'),
    scans: z.array(scanSummarySchema),
    flags: flagCounts.describe('Examples, by the audit and the scans together.'),
    flagged: z.int().describe('Examples that the usual reasons would leave out.'),
    published: z.boolean(),
    clean: z
      .object({
        status: z.enum(['queued', 'running', 'derived', 'rejected', 'failed']),
        reasons: z.array(reason),
        examples: z.int().describe('Flagged for those reasons, when it was asked for.'),
        version: z.int().nullable().describe('Once derived.'),
        ...outcome,
      })
      .nullable()
      .describe('The latest request for a version without the flagged examples.'),
  })
  .meta({ id: 'Leakage' });
export type Leakage = z.infer<typeof leakageSchema>;

export const matchesQuery = sealedQuery
  .extend({ task: z.string('is required'), list: z.enum(MATCH_LISTS).default('duplicates') })
  .extend(pageQuery.shape);
export type MatchesQuery = z.infer<typeof matchesQuery>;

export const matchPageSchema = z
  .object({
    task: z.string(),
    list: z.enum(MATCH_LISTS),
    fields: z.array(z.string()),
    sealed,
    found: z.int().describe('Matches that the audit found.'),
    total: z.int().describe('Those of them that are kept, and can be paged through.'),
    matches: z.array(matchSchema),
  })
  .meta({ id: 'LeakageMatches' });
export type MatchPage = z.infer<typeof matchPageSchema>;

export const flagsQuery = phaseQuery.extend({
  reasons: z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(reason))
    .optional()
    .describe('Separated by commas. By default, all.'),
});
export type FlagsQuery = z.infer<typeof flagsQuery>;

const ids = z.array(z.string()).default([]);

export const scanSchema = z
  .strictObject({
    corpus: displayName.describe('It replaces an earlier scan of this name.'),
    canaryFound: z.boolean('is required'),
    tasks: z
      .array(z.strictObject({ name: z.string(), overlap: ids, contaminated: ids, possible: ids }))
      .describe("Each task's flagged ids, by reason."),
  })
  .meta({ id: 'CorpusScan' });
export type Scan = z.infer<typeof scanSchema>;

export const publishingSchema = z
  .strictObject({ published: z.boolean('is required') })
  .meta({ id: 'LeakagePublishing' });
export type Publishing = z.infer<typeof publishingSchema>;

export const cleaningSchema = z
  .strictObject({ reasons: z.array(reason).min(1).default(USUAL_REASONS) })
  .prefault({})
  .meta({ id: 'LeakageCleaning' });
export type CleaningRequest = z.infer<typeof cleaningSchema>;

export const publicLeakageSchema = z
  .object({
    phase: z.string(),
    summary: z
      .object({
        version: z.int().describe('The one that was audited.'),
        publishedAt: z.iso.datetime(),
        tasks: z.array(
          countsSchema.omit({ conflicts: true }).extend({
            name: z.string(),
            fieldCount: z.int().describe('Of text. With none, nothing was compared.'),
          }),
        ),
        scans: z.array(scanSummarySchema),
        leftOut: z.int().describe('Examples that the live version does not score.'),
      })
      .nullable()
      .describe('Null unless the organisers have published it.'),
  })
  .meta({ id: 'PublicLeakage' });
export type PublicLeakage = z.infer<typeof publicLeakageSchema>;
