import { Organiser, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../http/api-error.js';

export async function organises(
  manager: EntityManager,
  user: User,
  slug: string,
): Promise<boolean> {
  if (user.isAdmin) return true;
  const own = await manager.find(Organiser, {
    where: { userId: user.id },
    relations: { benchmark: true },
  });
  return own.some(({ benchmark }) => benchmark.slug === slug);
}

/** Call it only after the user has proved who they are: the error tells the account's status. */
export function requireActive({ status }: User): void {
  if (status === 'pending') {
    throw new ApiError(403, 'approval-pending', 'Your account waits for an admin to approve it.');
  }
  if (status !== 'active') {
    throw new ApiError(403, 'suspended', "Your account is suspended. Ask the site's admin.");
  }
}
