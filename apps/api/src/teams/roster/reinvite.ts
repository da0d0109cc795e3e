import { audit, revokeAll, User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { USER_KINDS } from '../../identity/users/find-users.js';
import { sendLink, type LinkDelivery } from '../../identity/users/user-rows.js';
import type { Reissued } from './roster.schemas.js';

type Reason = Reissued['skipped'][number]['reason'];

/**
 * Replaces the invitations of those who have not used their account. The addresses come from the
 * admin's file, and not from a benchmark's participants: an organiser can add anyone to those, and is
 * often the one who hands the links out.
 */
export async function reinvite(
  manager: EntityManager,
  admin: User,
  addresses: string[],
  delivery: LinkDelivery,
): Promise<Reissued> {
  const result: Reissued = { invitations: [], skipped: [] };
  for (const email of addresses) {
    // With the row locked, a link that is being used now has either set a password or will be refused.
    const lock = { mode: 'for_no_key_update' } as const;
    const user = await manager.findOne(User, { where: { email }, lock });
    const reason = user && (await whyNot(manager, user));
    if (!user || reason) {
      result.skipped.push({ email, reason: reason ?? 'no-account' });
      continue;
    }
    await revokeAll(manager, user.id);
    const sent = await sendLink(manager, user, 'invitation', delivery);
    result.invitations.push({ ...sent, name: user.name });
    const details = { purpose: 'invitation', mailed: delivery === 'mail' };
    await audit(manager, admin, 'link-issued', { userId: user.id, details });
  }
  const details = { invitations: result.invitations.length, skipped: result.skipped.length };
  await audit(manager, admin, 'invitations-reissued', { details });
  return result;
}

async function whyNot(manager: EntityManager, user: User): Promise<Reason | null> {
  const isAmong = (kind: keyof typeof USER_KINDS): Promise<boolean> =>
    manager
      .createQueryBuilder(User, 'u')
      .where({ id: user.id })
      .andWhere(USER_KINDS[kind])
      .getExists();
  if (user.status !== 'active') return 'not-active';
  if (!(await isAmong('unused'))) return 'in-use';
  return user.isAdmin || (await isAmong('organisers')) ? 'admin-or-organiser' : null;
}
