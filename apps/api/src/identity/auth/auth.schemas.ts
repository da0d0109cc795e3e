import { LINK_PURPOSES, SIGN_UP_POLICIES } from '@holdout/backend';
import { z } from 'zod';
import { displayName, emailAddress } from '../../platform/http/schemas.js';
import { newTokenSchema } from '../tokens/tokens.schemas.js';

const password = z.string('is required').max(1000);
const newPassword = password.min(10, 'must have at least 10 characters');

export const authOptionsSchema = z
  .object({ signUp: z.enum(SIGN_UP_POLICIES), mail: z.boolean(), oidc: z.boolean() })
  .meta({ id: 'AuthOptions' });
export type AuthOptions = z.infer<typeof authOptionsSchema>;

export const signUpSchema = z.strictObject({
  email: emailAddress,
  name: displayName,
  password: newPassword,
});
export type SignUp = z.infer<typeof signUpSchema>;

export const signInSchema = z.strictObject({ email: emailAddress, password });
export type SignIn = z.infer<typeof signInSchema>;

export const loginSchema = signInSchema.extend(newTokenSchema.shape);
export type Login = z.infer<typeof loginSchema>;

export const resetSchema = z.strictObject({ email: emailAddress });
export type Reset = z.infer<typeof resetSchema>;

export const linkSecretSchema = z.strictObject({
  secret: z.string('is required').describe('What follows the # in the link.'),
});
export type LinkSecret = z.infer<typeof linkSecretSchema>;

export const linkSchema = z
  .object({ purpose: z.enum(LINK_PURPOSES), email: z.string(), expiresAt: z.iso.datetime() })
  .meta({ id: 'Link' });
export type LinkView = z.infer<typeof linkSchema>;

export const redeemSchema = linkSecretSchema.extend({ password: newPassword });
export type Redeem = z.infer<typeof redeemSchema>;

export const passwordChangeSchema = z.strictObject({
  currentPassword: password,
  password: newPassword,
});
export type PasswordChange = z.infer<typeof passwordChangeSchema>;
