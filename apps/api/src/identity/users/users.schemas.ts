import { USER_STATUSES, type User } from '@holdout/backend';
import { z } from 'zod';
import { displayName, emailAddress, pageQuery, searchText } from '../../platform/http/schemas.js';

export const newUserSchema = z
  .strictObject({ email: emailAddress, name: displayName })
  .meta({ id: 'NewUser' });
export type NewUser = z.infer<typeof newUserSchema>;

export const userSchema = z
  .object({
    id: z.uuid(),
    email: z.string(),
    emailConfirmed: z.boolean(),
    name: z.string(),
    isAdmin: z.boolean(),
    mayPushPrograms: z.boolean().describe('An admin may, whatever this says.'),
    status: z.enum(USER_STATUSES),
    newsByMail: z.boolean().describe('They get the news of the benchmarks that they take part in.'),
  })
  .meta({ id: 'User' });
export type UserView = z.infer<typeof userSchema>;

/** It holds the address, so it is only for the user and for admins. */
export const presentUser = (user: User): UserView => userSchema.parse(user);

export const createdUserSchema = userSchema
  .extend({ token: z.string().describe('Shown only this once.') })
  .meta({ id: 'CreatedUser' });
export type CreatedUser = z.infer<typeof createdUserSchema>;

export const usersQuery = pageQuery.extend({
  status: z.enum(USER_STATUSES).optional(),
  search: searchText('a name or an address'),
  only: z
    .enum(['admins', 'organisers', 'unused'])
    .optional()
    .describe('An `unused` account has no password, other sign-in, token or submission.'),
});
export type UsersQuery = z.infer<typeof usersQuery>;

export const userListSchema = z
  .object({ total: z.int(), users: z.array(userSchema) })
  .meta({ id: 'UserList' });
export type UserList = z.infer<typeof userListSchema>;

export const userChangeSchema = z.strictObject({
  status: z.enum(['active', 'suspended']).optional().describe('`active` approves or reinstates.'),
  isAdmin: z.boolean().optional(),
  mayPushPrograms: z
    .boolean()
    .optional()
    .describe('Lets them push scoring programs to the benchmarks that they organise.'),
});
export type UserChange = z.infer<typeof userChangeSchema>;

export const linkRequestSchema = z.strictObject({
  handOver: z.boolean().default(false).describe('Return the link even if the site sends mail.'),
});
export type LinkRequest = z.infer<typeof linkRequestSchema>;

export const sentLinkSchema = z
  .object({
    email: z.string(),
    link: z.string().nullable().describe('For you to hand over. Null if it goes by mail.'),
  })
  .meta({ id: 'SentLink' });
export type SentLink = z.infer<typeof sentLinkSchema>;
