import { BUDGETS } from '@holdout/backend';
import { TABLE_FORMATS } from '@holdout/formats';
import { z } from 'zod';
import { inputsPublishedSchema } from '../../benchmarks/phases/inputs-published.js';
import { pastRevealSchema, recurrenceSchema } from '../../benchmarks/reveals/past-reveals.js';
import { bomQuery } from '../../platform/http/byte-order-mark.js';
import { teamSchema, boardQuery, pageQuery } from '../../platform/http/schemas.js';
import {
  scoreQuery,
  releasedResultSchema,
  releasedTaskSchema,
  resolutionSchema,
} from '../../benchmarks/results/results.schemas.js';
import { answersSchema, declaredSchema } from '../../submissions/declared.js';
import { fieldSchema } from '../../benchmarks/catalogue/benchmarks.schemas.js';

export const boardScoreQuery = boardQuery.extend(scoreQuery.shape);
export type BoardScoreQuery = z.infer<typeof boardScoreQuery>;

export const directionSchema = z.enum(['higher', 'lower']).describe('Which scores are better.');

export const rankRangeSchema = z
  .array(z.int())
  .length(2)
  .nullable()
  .describe(
    'The best and worst rank that luck allows. Null if it has no interval, or its seeds were all one run.',
  );

const view = boardScoreQuery.extend({
  entries: z
    .enum(['best', 'all'])
    .default('best')
    .describe("Each team's best entry, or every public one."),
  sort: z
    .string()
    .default('median')
    .describe(
      "`median`, `mean`, a task's name, which may be written `task:NAME`, or a slice: " +
        '`slice:TASK:COLUMN=VALUE`, or `COLUMN=VALUE` if only one task has it.',
    ),
  reveal: z.coerce
    .number('must be the number of a reveal')
    .int()
    .min(1)
    .max(1e9)
    .optional()
    .describe(
      "The revealed board as of the reveal with this number, from the phase's `reveal.past`.",
    ),
  frontier: z
    .enum(BUDGETS)
    .optional()
    .describe('In place of `entries`: those that no entry beats with as little of this.'),
  search: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe("Part of an entry's name or of its team's, in any case, with or without accents."),
  only: z
    .enum(['code', 'paper', 'teams', 'baselines'])
    .optional()
    .describe('Those that link to code or to a paper, all but baselines, or baselines.'),
  field: z
    .union([z.string().max(300), z.array(z.string().max(300)).max(20)])
    .optional()
    .describe(
      "`NAME=ANSWER`: those that answer the organiser's field so, or whose text holds this in any case. Repeat it for several fields.",
    ),
});

export const leaderboardQuery = view.extend(pageQuery.shape);
export type LeaderboardQuery = z.infer<typeof leaderboardQuery>;

export const exportQuery = view.extend({
  format: z.enum([...TABLE_FORMATS, 'json']),
  ...bomQuery.shape,
});
export type ExportQuery = z.infer<typeof exportQuery>;

const { version, basis, ownUnits, precision, score } = releasedResultSchema.shape;

const boardSliceSchema = z
  .object({
    sort: z.string().describe('The `sort` that ranks by it.'),
    task: z.string(),
    column: z.string(),
    value: z.string(),
    examples: z.int(),
  })
  .meta({ id: 'Slice' });
export type BoardSlice = z.infer<typeof boardSliceSchema>;

export const sliceListSchema = z
  .object({ slices: z.array(boardSliceSchema).describe('Empty until the board has an entry.') })
  .meta({ id: 'SliceList' });
export type SliceList = z.infer<typeof sliceListSchema>;

const columnSchema = z
  .object({
    title: z.string(),
    measure: z
      .string()
      .describe('The metric behind it. Empty if the title is one, or it has many.'),
    statistic: z.enum(['median', 'mean']),
    direction: directionSchema,
    task: z.string().optional().describe('Absent for the overall score.'),
    metric: z.string().optional().describe("Absent for the task's own score."),
  })
  .meta({ id: 'ScoreColumn' });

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
        "The team's scored submissions here, private ones too, but not anonymous or late ones. Null where the team is not shown.",
      ),
    teamReveals: z
      .int()
      .nullable()
      .describe(
        "The phase's reveals that gave the team or its members a new score, not counting anonymous entries. Null where the team is not shown.",
      ),
    receivedAt: z.iso.datetime(),
    declared: declaredSchema,
    fields: answersSchema,
    trainedAfterInputs: z
      .boolean()
      .describe('Its declared training cut-off is later than `inputsPublished`.'),
    score,
    sliceScore: score.optional().describe('On the slice that the board is ranked by.'),
    tasks: z.record(z.string(), releasedTaskSchema.omit({ breakdown: true, slices: true })),
  })
  .meta({ id: 'Entry' });
export type Entry = z.infer<typeof entrySchema>;

export const leaderboardSchema = z
  .object({
    phase: z.string(),
    track: z.string(),
    version,
    basis,
    ownUnits,
    precision,
    provisional: z
      .boolean()
      .describe('The scores are of the public part, and a reveal may reorder them.'),
    sealed: z.boolean().describe('Nothing is shown until a reveal.'),
    withheld: z.boolean().describe('It is `sealed` because another phase seals the same labels.'),
    unsealed: z
      .literal(true)
      .optional()
      .describe("An organiser's look at sealed scores, of entries final or not."),
    unrounded: z
      .literal(true)
      .optional()
      .describe("An organiser's look at exact scores. The ranks still go by the rounded ones."),
    reveals: z
      .object({
        count: z.int().describe('How many there have been.'),
        every: recurrenceSchema,
        next: z.iso.datetime().nullable().describe('When the clock will next reveal.'),
        asOf: pastRevealSchema.nullable().describe('The one that `reveal` asked for.'),
      })
      .optional()
      .describe('Absent if the phase seals no score.'),
    inputsPublished: inputsPublishedSchema,
    sort: z.string(),
    slice: boardSliceSchema.optional().describe('The slice that `sort` names.'),
    direction: directionSchema,
    columns: z
      .array(columnSchema)
      .describe(
        "The scores that its table shows: the overall median and mean, then the tasks or a lone task's other metrics.",
      ),
    filter: z
      .string()
      .optional()
      .describe(
        'A sentence on which entries these are, unless they are those of the default view.',
      ),
    resolution: resolutionSchema
      .nullable()
      .describe('Of the score that `sort` names. Only the overall median has the three verdicts.'),
    fields: z
      .array(fieldSchema)
      .optional()
      .describe('Those on the board. Absent if there are none.'),
    total: z.int().describe('Of the entries that match `search`, `only` and `field`.'),
    entries: z.array(entrySchema),
  })
  .meta({ id: 'Leaderboard' });
export type Leaderboard = z.infer<typeof leaderboardSchema>;
