import { z } from 'zod';
import { sentLinkSchema } from '../../identity/users/users.schemas.js';
import { flag } from '../../platform/http/schemas.js';

export const rosterQuery = z.strictObject({
  benchmark: z.string().optional().describe('The slug of the benchmark that the teams are for.'),
});
export type RosterQuery = z.infer<typeof rosterQuery>;

const invitationSchema = sentLinkSchema.extend({ name: z.string() }).meta({ id: 'Invitation' });
export type Invitation = z.infer<typeof invitationSchema>;

export const rosterResultSchema = z
  .object({
    rows: z.int(),
    usersCreated: z.int(),
    teamsCreated: z.int(),
    membersPlaced: z.int().describe('Put in a team, having been in none.'),
    membersTransferred: z.int().describe('Moved from one team to another.'),
    membersMoved: z.int().describe('The sum of those two.'),
    invitations: z.array(invitationSchema),
  })
  .meta({ id: 'RosterResult' });
export type RosterResult = z.infer<typeof rosterResultSchema>;

export const reissueQuery = z.strictObject({
  handOver: flag.optional().describe('Return the links even if the site sends mail.'),
});
export type ReissueQuery = z.infer<typeof reissueQuery>;

export const reissuedSchema = z
  .object({
    invitations: z.array(invitationSchema),
    skipped: z.array(
      z.object({
        email: z.string(),
        reason: z.enum(['in-use', 'no-account', 'not-active', 'admin-or-organiser']),
      }),
    ),
  })
  .meta({ id: 'ReissuedInvitations' });
export type Reissued = z.infer<typeof reissuedSchema>;
