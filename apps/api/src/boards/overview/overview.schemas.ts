import { z } from 'zod';
import { pageQuery } from '../../platform/http/schemas.js';
import {
  boardScoreQuery,
  directionSchema,
  exportQuery,
  leaderboardSchema,
  rankRangeSchema,
} from '../leaderboard/leaderboard.schemas.js';

const view = boardScoreQuery.omit({ track: true }).extend({
  sort: z
    .string()
    .optional()
    .describe("A track's name. By default rows with more tracks come first, then by mean rank."),
});

export const overviewQuery = view.extend(pageQuery.shape);
export type OverviewQuery = z.infer<typeof overviewQuery>;

export const overviewExportQuery = view.extend(exportQuery.pick({ format: true, bom: true }).shape);
export type OverviewExportQuery = z.infer<typeof overviewExportQuery>;

const board = leaderboardSchema.shape;
const entry = board.entries.element.shape;

const cellSchema = z
  .object({
    rank: z.int(),
    rankRange: rankRangeSchema,
    submissionId: entry.submissionId,
    name: entry.name.describe("The entry's."),
    score: entry.score.pick({ median: true, interval: true, intervalUnreliable: true }),
  })
  .meta({ id: 'OverviewCell' });
export type OverviewCell = z.infer<typeof cellSchema>;

const rowSchema = z
  .object({
    name: z.string().describe("The team's; for a baseline or an anonymous entry, with its own."),
    team: entry.team,
    baseline: z.boolean(),
    tracks: z.record(z.string(), cellSchema).describe('Only those that it stands in.'),
  })
  .meta({ id: 'OverviewRow' });
export type OverviewRow = z.infer<typeof rowSchema>;

export const overviewSchema = leaderboardSchema
  .pick({
    phase: true,
    version: true,
    basis: true,
    provisional: true,
    sealed: true,
    withheld: true,
    unrounded: true,
  })
  .extend({
    unsealed: z
      .boolean()
      .describe("An organiser's look at sealed scores: each team's best entry, final or not."),
    sort: z.string().nullable(),
    tracks: z.array(
      z.object({
        name: z.string(),
        measure: z.string().describe('The metric of a track with one task. Otherwise empty.'),
        direction: directionSchema,
        ownUnits: board.ownUnits,
        precision: board.precision,
      }),
    ),
    total: z.int().describe('Of the rows.'),
    rows: z.array(rowSchema),
  })
  .meta({ id: 'Overview' });
export type Overview = z.infer<typeof overviewSchema>;
