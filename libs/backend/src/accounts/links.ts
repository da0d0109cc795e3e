import type { EntityManager } from 'typeorm';
import { Link, type LinkPurpose } from '../entities/index.js';
import { daysFromNow, hashSecret, newSecret } from './secrets.js';

const DAYS_VALID: Record<LinkPurpose, number> = {
  invitation: 14,
  confirmation: 2,
  reset: 1 / 12,
  provider: 1 / 12,
};

export async function issueLink(
  manager: EntityManager,
  userId: string,
  purpose: LinkPurpose,
  siteUrl: string,
): Promise<{ id: string; url: string; expiresAt: Date }> {
  const secret = newSecret('link');
  const expiresAt = daysFromNow(DAYS_VALID[purpose]);
  const { id } = await manager.save(Link, { userId, purpose, hash: hashSecret(secret), expiresAt });
  // After the #, the secret reaches no proxy's log and no Referer header.
  return { id, url: `${siteUrl}/link#${secret}`, expiresAt };
}
