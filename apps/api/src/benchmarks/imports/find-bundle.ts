import { Import, isBundle, type StoredFile, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { isUuid } from '../../platform/http/schemas.js';

/** A bundle or a proposal belongs to whoever sent it, whichever benchmark has its slug. */
export async function findDraft(
  manager: EntityManager,
  caller: User,
  id: string,
  kind?: 'bundle' | 'proposal',
): Promise<Import> {
  const job = isUuid(id) && (await manager.findOneBy(Import, { id, userId: caller.id }));
  if (job && isBundle(job) && [undefined, job.choices ? 'proposal' : 'bundle'].includes(kind))
    return job;
  throw new ApiError(
    404,
    'not-found',
    `You have no such ${kind ?? 'bundle or proposal'}. One is kept for a day: send it again.`,
  );
}

/** The files that a bundle was converted into, or that a proposal wrote, if one is named. */
export async function filesOfBundle(
  manager: EntityManager,
  caller: User,
  id?: string,
): Promise<StoredFile[]> {
  if (id === undefined) return [];
  const { status, definition, files, choices } = await findDraft(manager, caller, id);
  if (status === 'converted' && definition !== '') return files;
  const detail = choices
    ? 'This proposal has no definition yet. Mend its problems, and confirm its classes.'
    : 'Only a bundle that ended as `converted` has files.';
  throw new ApiError(409, 'not-converted', detail);
}

/**
 * A purge of the benchmark must find the labels of its bundle, whose slug may have been edited, and
 * of every proposal that was made from the same upload.
 */
export async function assignDrafts(
  manager: EntityManager,
  id: string,
  slug: string,
): Promise<void> {
  await manager.query(
    `UPDATE imports i SET slug = $2 FROM imports used WHERE used.id = $1 AND (i.id = used.id OR
       i.choices IS NOT NULL AND i.files -> 0 ->> 'blob' = used.files -> 0 ->> 'blob')`,
    [id, slug],
  );
}
