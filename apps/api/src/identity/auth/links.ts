import { hashSecret, Link, revokeAll, User } from '@holdout/backend';
import { In, MoreThan, type EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';

export const IN_GOOD_STANDING = { status: In(['pending', 'active']) };

const invalidLink = (): ApiError =>
  new ApiError(410, 'invalid-link', 'This link is used up or has expired. Ask for a new one.');

/** The link with its user, if it still works. Looking does not use it up. */
export async function findLink(manager: EntityManager, secret: string): Promise<Link> {
  const [link] = await manager.find(Link, {
    where: { hash: hashSecret(secret), expiresAt: MoreThan(new Date()), user: IN_GOOD_STANDING },
    relations: { user: true },
  });
  if (!link) throw invalidLink();
  return link;
}

/**
 * Uses a link up, which confirms the address. A reset always signs everyone out. Another link does so
 * unless `isHolder`: whoever has opened it is known to be the one who has been using the account.
 */
export async function spendLink(
  manager: EntityManager,
  { id, userId, purpose }: Link,
  isHolder: boolean,
): Promise<void> {
  // The user's row is locked first, as `whileProved` expects.
  await manager.update(User, userId, { emailConfirmed: true });
  if (!(await manager.delete(Link, id)).affected) throw invalidLink();
  if (isHolder && purpose !== 'reset') await manager.delete(Link, { userId });
  else await revokeAll(manager, userId);
}
