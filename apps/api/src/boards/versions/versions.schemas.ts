import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { boardQuery, warningsSchema } from '../../platform/http/schemas.js';
import { scoreQuery, releasedResultSchema } from '../../benchmarks/results/results.schemas.js';

export const versionListSchema = z
  .object({
    phase: z.string(),
    versions: z.array(
      z.object({
        version: z.int(),
        isLive: z.boolean(),
        createdAt: z.iso.datetime(),
        leftOut: z.int().describe('Examples that it does not score.'),
        derivedFrom: z.int().nullable().describe('The version whose flagged examples those are.'),
        scored: z.int(),
        waiting: z.int().describe('Entries that are still to be rescored on it.'),
        unfit: z
          .int()
          .describe('Entries that were scored on another version, and cannot be on this one.'),
      }),
    ),
    warnings: warningsSchema,
  })
  .meta({ id: 'VersionList' });
export type VersionList = z.infer<typeof versionListSchema>;

export const previewQuery = boardQuery.extend(scoreQuery.omit({ version: true }).shape);
export type PreviewQuery = z.infer<typeof previewQuery>;

const place = z.object({ rank: z.int(), median: z.number() }).nullable();

const entries = z.array(
  z.object({
    submissionId: z.uuid(),
    name: z.string(),
    team: z.string(),
    before: place,
    after: place,
  }),
);

const { precision } = releasedResultSchema.shape;

export const previewSchema = z
  .object({
    phase: z.string(),
    track: z.string(),
    basis: releasedResultSchema.shape.basis,
    ownUnits: releasedResultSchema.shape.ownUnits,
    sealed: z.boolean().describe('The ranks are sealed: ask with `sealed=true`.'),
    from: z.int(),
    to: z.int(),
    waiting: z.int(),
    entries: entries.describe('Of `track`, which is the first of `tracks`.'),
    tracks: z
      .array(
        z.object({
          track: z.string(),
          entries,
          precision: z.object({ before: precision, after: precision }),
        }),
      )
      .describe('Every track of either version, unless the request names one.'),
    problems: z.array(problemSchema).describe('Why a switch would be refused.'),
    warnings: z.array(problemSchema).describe('What else a switch would do.'),
    unfit: z.array(
      z.object({ submissionId: z.uuid(), name: z.string(), problems: z.array(problemSchema) }),
    ),
  })
  .meta({ id: 'Preview' });
export type Preview = z.infer<typeof previewSchema>;
