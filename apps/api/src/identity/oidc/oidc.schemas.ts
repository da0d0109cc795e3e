import { z } from 'zod';
import { linkSecretSchema, signInSchema, signUpSchema } from '../auth/auth.schemas.js';

export const beginQuery = z.object({
  next: z.string().max(1000).optional().describe('The path of this site to go to afterwards.'),
});
export type BeginQuery = z.infer<typeof beginQuery>;

export const applicantSchema = signUpSchema.omit({ password: true });
export type Applicant = z.infer<typeof applicantSchema>;

/** Kept in a cookie meanwhile. It holds only what its owner could have asked for anyway, so it is not signed. */
export const flowSchema = beginQuery.extend({
  checks: z.object({
    expectedState: z.string(),
    expectedNonce: z.string(),
    pkceCodeVerifier: z.string(),
  }),
  applicant: applicantSchema.optional(),
  link: linkSecretSchema.optional(),
});
export type Flow = z.infer<typeof flowSchema>;

/** What someone goes to the provider for, beyond signing in. */
export type Intent = Omit<Flow, 'checks'>;

export const redirectionSchema = z
  .object({ url: z.string().describe('At the provider. Open it in the browser that asked.') })
  .meta({ id: 'Redirection' });
export type Redirection = z.infer<typeof redirectionSchema>;

export const identityListSchema = z
  .object({
    identities: z.array(
      z.object({ issuer: z.string(), subject: z.string(), createdAt: z.iso.datetime() }),
    ),
    hasPassword: z.boolean().describe('Without one, you cannot unlink.'),
  })
  .meta({ id: 'IdentityList' });
export type IdentityList = z.infer<typeof identityListSchema>;

export const unlinkSchema = signInSchema.pick({ password: true });
export type Unlink = z.infer<typeof unlinkSchema>;
