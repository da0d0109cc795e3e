import { z } from 'zod';
import { sentLinkSchema } from '../../identity/users/users.schemas.js';

export const rosterQuery = z.strictObject({
  benchmark: z.string().optional().describe('The slug of the benchmark that the teams are for.'),
});
export type RosterQuery = z.infer<typeof rosterQuery>;

export const rosterResultSchema = z
  .object({
    rows: z.int(),
    usersCreated: z.int(),
    teamsCreated: z.int(),
    membersMoved: z.int(),
    invitations: z.array(sentLinkSchema),
  })
  .meta({ id: 'RosterResult' });
export type RosterResult = z.infer<typeof rosterResultSchema>;
