import { Delivery, Identity, issueLink, revokeAll, User, type LinkPurpose } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { notFound } from '../../platform/http/api-error.js';
import { emailAddress, isUuid } from '../../platform/http/schemas.js';
import type { SentLink } from './users.schemas.js';

type NewRow = Pick<User, 'email' | 'name' | 'status' | 'emailConfirmed'> &
  Partial<Pick<User, 'isAdmin' | 'passwordHash'>>;

/** Null if the address is taken. */
export async function insertUser(manager: EntityManager, row: NewRow): Promise<User | null> {
  const inserted = await manager
    .createQueryBuilder()
    .insert()
    .into(User)
    .values({ ...row })
    .orIgnore()
    .execute();
  if ((inserted.raw as unknown[]).length === 0) return null;
  return manager.findOneByOrFail(User, { email: row.email });
}

/** By id or by address. An erased user is not found. */
export async function findUser(manager: EntityManager, name: string): Promise<User> {
  const key = isUuid(name) ? { id: name } : { email: emailAddress.safeParse(name).data ?? '' };
  const user = await manager.findOneBy(User, key);
  if (!user || user.status === 'erased') throw notFound('user', name);
  return user;
}

/** Ends the password with the tokens, cookies and links, since it could make new ones. */
export async function lockOut(manager: EntityManager, userId: string): Promise<void> {
  await manager.update(User, userId, { passwordHash: null });
  await revokeAll(manager, userId);
}

/** Anyone can sign up with any address. This locks them out when its true owner turns up. */
export async function handToOwner(manager: EntityManager, userId: string): Promise<void> {
  await manager.update(User, userId, { emailConfirmed: true });
  await manager.delete(Identity, { userId });
  await lockOut(manager, userId);
}

/** Either the site mails a link, or an admin gets one that leads to this address. */
export type LinkDelivery = 'mail' | { siteUrl: string };

export async function sendLink(
  manager: EntityManager,
  { id: userId, email }: User,
  purpose: LinkPurpose,
  delivery: LinkDelivery,
): Promise<SentLink> {
  if (delivery !== 'mail') {
    return { email, link: (await issueLink(manager, userId, purpose, delivery.siteUrl)).url };
  }
  await manager.insert(Delivery, { userId, purpose });
  return { email, link: null };
}
