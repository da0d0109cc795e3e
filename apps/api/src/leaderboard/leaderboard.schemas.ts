import { BUDGETS } from '@holdout/backend';
import { TABLE_FORMATS } from '@holdout/formats';
import { z } from 'zod';
import { inputsPublishedSchema } from '../benchmarks/inputs-published.js';
import { boardQuery, pageQuery } from '../http/schemas.js';
import {
  lookQuery,
  releasedResultSchema,
  releasedTaskSchema,
  resolutionSchema,
} from '../results/results.schemas.js';
import { declaredSchema } from '../submissions/declared.js';
import { teamSchema } from '../submissions/submissions.schemas.js';

export const boardLookQuery = boardQuery.extend(lookQuery.shape);
export type BoardLook = z.infer<typeof boardLookQuery>;

export const directionSchema = z.enum(['higher', 'lower']).describe('Which scores are better.');

export const rankRangeSchema = z
  .array(z.int())
  .length(2)
  .nullable()
  .describe('The best and worst rank that luck allows. Null if its seeds were all one run.');

const view = boardLookQuery.extend({
  entries: z
    .enum(['best', 'all'])
    .default('best')
    .describe("Each team's best entry, or every public one."),
  sort: z
    .string()
    .default('median')
    .describe("`median`, `mean` or a task's name, which may be written `task:NAME`."),
  frontier: z
    .enum(BUDGETS)
    .optional()
    .describe('In place of `entries`: those that no entry beats with as little of this.'),
  search: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe("Part of an entry's name or of its team's, in any case."),
  only: z
    .enum(['code', 'paper', 'teams', 'baselines'])
    .optional()
    .describe('Those that link to code or to a paper, all but baselines, or baselines.'),
});

export const leaderboardQuery = view.extend(pageQuery.shape);
export type LeaderboardQuery = z.infer<typeof leaderboardQuery>;

export const exportQuery = view.extend({ format: z.enum([...TABLE_FORMATS, 'json']) });
export type ExportQuery = z.infer<typeof exportQuery>;

const { version, basis, score } = releasedResultSchema.shape;

const entrySchema = z
  .object({
    rank: z.int(),
    rankRange: rankRangeSchema,
    submissionId: z.uuid(),
    name: z.string(),
    team: teamSchema,
    baseline: z.boolean(),
    teamSubmissions: z
      .int()
      .nullable()
      .describe(
        "The team's scored submissions here, private ones too. Null where the team is not shown.",
      ),
    receivedAt: z.iso.datetime(),
    declared: declaredSchema,
    trainedAfterInputs: z
      .boolean()
      .describe('Its declared training cut-off is later than `inputsPublished`.'),
    score,
    tasks: z.record(z.string(), releasedTaskSchema.omit({ breakdown: true })),
  })
  .meta({ id: 'Entry' });
export type Entry = z.infer<typeof entrySchema>;

export const leaderboardSchema = z
  .object({
    phase: z.string(),
    track: z.string(),
    version,
    basis,
    provisional: z
      .boolean()
      .describe('The scores are of the public part, and a reveal may reorder them.'),
    sealed: z.boolean().describe('Nothing is shown until a reveal.'),
    inputsPublished: inputsPublishedSchema,
    sort: z.string(),
    direction: directionSchema,
    resolution: resolutionSchema.nullable(),
    total: z.int().describe('Of the entries that match `search` and `only`.'),
    entries: z.array(entrySchema),
  })
  .meta({ id: 'Leaderboard' });
export type Leaderboard = z.infer<typeof leaderboardSchema>;
