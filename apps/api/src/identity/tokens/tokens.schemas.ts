import { DEFAULT_TOKEN_DAYS } from '@holdout/backend';
import { z } from 'zod';
import { displayName } from '../../platform/http/schemas.js';

export const newTokenSchema = z.strictObject({
  name: displayName.describe('What it is for.'),
  days: z.number().positive().max(730).default(DEFAULT_TOKEN_DAYS).describe('Until it expires.'),
});
export type NewToken = z.infer<typeof newTokenSchema>;

const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
});
export type TokenView = z.infer<typeof tokenSchema>;

export const tokenListSchema = z.object({ tokens: z.array(tokenSchema) }).meta({ id: 'TokenList' });
export type TokenList = z.infer<typeof tokenListSchema>;

export const createdTokenSchema = tokenSchema
  .extend({ token: z.string().describe('Shown only this once.') })
  .meta({ id: 'CreatedToken' });
export type CreatedToken = z.infer<typeof createdTokenSchema>;
