import { z } from 'zod';
import {
  displayName,
  instant,
  pageQuery,
  personSchema,
  searchText,
  warningsSchema,
} from '../../platform/http/schemas.js';

const granted = z.object({
  phase: z.string(),
  extraQuota: z.int(),
  closes: z.iso.datetime().nullable(),
});

export const extensionSchema = granted
  .extend({ warnings: warningsSchema })
  .meta({ id: 'Extension' });
export type ExtensionView = z.infer<typeof extensionSchema>;

export const teamDetailsSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    alias: z.string().nullable(),
    members: z.array(personSchema),
    grants: z
      .array(granted)
      .optional()
      .describe('Extra quota and extensions. Absent if it has none.'),
    reveals: z
      .array(z.object({ phase: z.string(), count: z.int() }))
      .optional()
      .describe(
        "A board's `teamReveals`, with anonymous entries too. Absent if no board counts any.",
      ),
    warnings: warningsSchema,
  })
  .meta({ id: 'TeamDetails' });
export type TeamDetails = z.infer<typeof teamDetailsSchema>;

export const ownTeamSchema = z
  .object({
    team: teamDetailsSchema.nullable().describe('Null until you submit, name one or join one.'),
    warnings: warningsSchema,
  })
  .meta({ id: 'OwnTeam' });
export type OwnTeam = z.infer<typeof ownTeamSchema>;

export const teamsQuery = pageQuery.extend({
  search: searchText("a team's name or alias, or of a member's name or address"),
  with: z
    .enum(['submissions', 'no-submissions', 'grants', 'no-members'])
    .optional()
    .describe('Only the teams that have this.'),
});
export type TeamsQuery = z.infer<typeof teamsQuery>;

export const teamListSchema = z
  .object({ total: z.int(), teams: z.array(teamDetailsSchema) })
  .meta({ id: 'TeamList' });
export type TeamList = z.infer<typeof teamListSchema>;

export const teamChangeSchema = z.strictObject({
  name: displayName.optional(),
  alias: displayName.nullable().optional().describe('What the public sees in place of the name.'),
});
export type TeamChange = z.infer<typeof teamChangeSchema>;

export const teamCodeSchema = z
  .object({ code: z.string().describe('Shown only this once.'), expiresAt: z.iso.datetime() })
  .meta({ id: 'TeamCode' });
export type TeamCode = z.infer<typeof teamCodeSchema>;

export const joinSchema = z.strictObject({ code: z.string('is required').trim() });
export type Join = z.infer<typeof joinSchema>;

export const mergeSchema = z.strictObject({
  into: z.string('is required').describe("A team's id."),
});
export type Merge = z.infer<typeof mergeSchema>;

export const grantSchema = z.strictObject({
  extraQuota: z
    .int()
    .min(0)
    .max(1_000_000)
    .optional()
    .describe('Added to each limit of the quota. If it is left out, an earlier grant of it stays.'),
  closes: instant
    .nullable()
    .optional()
    .describe(
      "In place of the phase's deadline, if it is later. Null ends an extension, and leaving it out keeps one.",
    ),
});
export type Grant = z.infer<typeof grantSchema>;
