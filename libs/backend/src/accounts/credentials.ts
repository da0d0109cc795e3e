import { In, Not, type EntityManager } from 'typeorm';
import { Credential, Delivery, Link } from '../entities/index.js';
import { daysFromNow, hashSecret, newSecret } from './secrets.js';

export const DEFAULT_TOKEN_DAYS = 365;

/** The secret is returned this once, and stored only as a hash. */
export async function issueCredential(
  manager: EntityManager,
  { days, ...owner }: Pick<Credential, 'userId' | 'kind' | 'name'> & { days: number | null },
  secret = newSecret('hld'),
): Promise<{ credential: Credential; secret: string }> {
  const expiresAt = days === null ? null : daysFromNow(days);
  const credential = manager.create(Credential, { ...owner, hash: hashSecret(secret), expiresAt });
  await manager.insert(Credential, credential);
  return { credential, secret };
}

/** Ends a user's tokens, cookies and links, and the mail that would bring new links. */
export async function revokeAll(manager: EntityManager, userId: string): Promise<void> {
  for (const entity of [Credential, Link]) await manager.delete(entity, { userId });
  await manager.update(
    Delivery,
    { userId, purpose: Not('news'), status: In(['waiting', 'sending', 'failed']) },
    { status: 'skipped', finishedAt: () => 'now()' },
  );
}
