import { hashSecret, Link, User, type Config } from '@holdout/backend';
import { In, MoreThan, type EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { handToOwner, lockOut } from '../users/user-rows.js';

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

/** Where sign-up is open, an account waits only until its address is confirmed. */
export async function confirmAddress(
  manager: EntityManager,
  { signUp }: Config,
  id: string,
): Promise<void> {
  await manager.update(User, id, { emailConfirmed: true });
  if (signUp === 'open')
    await manager.update(User, { id, status: 'pending' }, { status: 'active' });
}

/**
 * Uses a link up, which confirms the address. A reset always ends the password and signs everyone out.
 * Another link does so unless `isHolder`: whoever has opened it is known to have been using the account.
 */
export async function spendLink(
  manager: EntityManager,
  config: Config,
  { id, userId, user, purpose }: Link,
  isHolder: boolean,
): Promise<void> {
  // This locks the user's row first, as `whileProved` expects.
  await confirmAddress(manager, config, userId);
  if (!(await manager.delete(Link, id)).affected) throw invalidLink();
  if (isHolder && purpose !== 'reset') await manager.delete(Link, { userId });
  else if (isHolder || user.emailConfirmed) await lockOut(manager, userId);
  else await handToOwner(manager, userId);
}
