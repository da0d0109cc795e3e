import { liveHeartbeats, NEEDED_ENVIRONMENTS, offers, type JobKind } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import { claimableWith } from './lease.js';

/**
 * The next jobs that this worker can run and some other live worker cannot. The queue gives a message
 * to any worker, and one that cannot run the job drops it, so the others must look for such jobs.
 */
export async function strayPrograms(
  db: DataSource,
  environments: string[],
  limit: number,
): Promise<{ kind: JobKind; id: string }[]> {
  const workers = await liveHeartbeats(db.manager);
  if (workers.every((worker) => offers(worker, environments))) return [];
  const found: { kind: JobKind; id: string }[] = [];
  for (const kind of ['import', 'evaluation'] as const) {
    const table = `${kind}s`;
    const rows = await db
      .createQueryBuilder()
      .select('id')
      .from(table, table)
      .where(claimableWith(kind), { environments })
      .andWhere(`${NEEDED_ENVIRONMENTS[kind]} <> '{}'`)
      .orderBy('created_at')
      .limit(limit)
      .getRawMany<{ id: string }>();
    found.push(...rows.map(({ id }) => ({ kind, id })));
  }
  return found.slice(0, limit);
}
