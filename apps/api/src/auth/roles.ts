import { Organiser, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';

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
