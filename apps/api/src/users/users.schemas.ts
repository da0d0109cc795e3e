import { z } from 'zod';
import { displayName } from '../http/schemas.js';

export const newUserSchema = z
  .strictObject({
    email: z
      .string()
      .trim()
      .toLowerCase()
      .max(254)
      .regex(z.regexes.html5Email, 'must be an e-mail address'),
    name: displayName,
  })
  .meta({ id: 'NewUser' });
export type NewUser = z.infer<typeof newUserSchema>;

export const userSchema = z
  .object({ id: z.uuid(), email: z.string(), name: z.string(), isAdmin: z.boolean() })
  .meta({ id: 'User' });
export type UserView = z.infer<typeof userSchema>;

export const createdUserSchema = userSchema
  .extend({ token: z.string().describe('Shown only this once.') })
  .meta({ id: 'CreatedUser' });
export type CreatedUser = z.infer<typeof createdUserSchema>;
