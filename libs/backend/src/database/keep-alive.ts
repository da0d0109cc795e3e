import type { EntityManager } from 'typeorm';

/** Well under the shortest lease. */
const EVERY_MS = 1000;

/**
 * Waits for the blob store in a transaction, which PostgreSQL would end if it were idle for a lease.
 * A frozen process sends nothing, so it still loses its locks.
 */
export async function keepingAlive<Result>(
  manager: EntityManager,
  work: Promise<Result>,
): Promise<Result> {
  if (!manager.queryRunner?.isTransactionActive) return work;
  // If the connection is lost, the transaction's next query says so.
  const timer = setInterval(() => void manager.query('SELECT').catch(() => {}), EVERY_MS);
  return work.finally(() => clearInterval(timer));
}
