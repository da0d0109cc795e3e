import { createHash, randomBytes } from 'node:crypto';

/** The prefix lets a person, or a scanner of leaked secrets, tell what it is. */
export const newSecret = (prefix: string): string =>
  `${prefix}_${randomBytes(32).toString('base64url')}`;

/** A fast hash is enough for 256 random bits. */
export const hashSecret = (secret: string): string =>
  createHash('sha256').update(secret).digest('hex');

export const daysFromNow = (days: number): Date => new Date(Date.now() + days * 86_400_000);
