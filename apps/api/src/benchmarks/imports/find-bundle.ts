import { Import, isBundle, type StoredFile, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { isUuid } from '../../platform/http/schemas.js';

/** A bundle belongs to whoever sent it, whichever benchmark has its slug. */
export async function findBundle(
  manager: EntityManager,
  caller: User,
  id: string,
): Promise<Import> {
  const job = isUuid(id) && (await manager.findOneBy(Import, { id, userId: caller.id }));
  if (job && isBundle(job)) return job;
  throw new ApiError(
    404,
    'not-found',
    'You have no such bundle. One is kept for a day: send it again.',
  );
}

/** The files that a bundle was converted into, if one is named. */
export async function filesOfBundle(
  manager: EntityManager,
  caller: User,
  id?: string,
): Promise<StoredFile[]> {
  if (id === undefined) return [];
  const { status, files } = await findBundle(manager, caller, id);
  if (status === 'converted') return files;
  throw new ApiError(409, 'not-converted', 'Only a bundle that ended as `converted` has files.');
}
