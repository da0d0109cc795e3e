import { SCOPES } from '@holdout/backend';
import { taskResultSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { boardQuery, pageQuery } from '../http/schemas.js';
import { releasedResultSchema } from '../results/release.js';
import { teamSchema } from '../submissions/submissions.schemas.js';

export const leaderboardQuery = z.object({
  ...boardQuery.shape,
  entries: z.enum(SCOPES).default('best').describe("Each team's best entry, or every public one."),
  ...pageQuery.shape,
});
export type LeaderboardQuery = z.infer<typeof leaderboardQuery>;

const { version, basis, score } = releasedResultSchema.shape;

const entrySchema = z
  .object({
    rank: z.int(),
    submissionId: z.uuid(),
    name: z.string(),
    team: teamSchema,
    receivedAt: z.iso.datetime(),
    score,
    tasks: z.record(z.string(), taskResultSchema.omit({ breakdown: true })),
  })
  .meta({ id: 'Entry' });

export const leaderboardSchema = z
  .object({
    phase: z.string(),
    track: z.string(),
    version,
    basis,
    total: z.int(),
    entries: z.array(entrySchema),
  })
  .meta({ id: 'Leaderboard' });
export type Leaderboard = z.infer<typeof leaderboardSchema>;
