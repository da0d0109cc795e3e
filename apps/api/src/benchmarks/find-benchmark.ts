import { Benchmark } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { notFound } from '../http/api-error.js';

const LOCKS = { shared: 'pessimistic_read', exclusive: 'for_no_key_update' } as const;

/**
 * Whatever changes a benchmark's rules or teams holds its row exclusively, and a submission holds
 * it shared. So a submission sees one state of them, and no other lock is taken in two orders.
 */
export async function findBenchmark(
  manager: EntityManager,
  slug: string,
  lock?: keyof typeof LOCKS,
): Promise<Benchmark> {
  // PostgreSQL refuses a NUL even in a comparison.
  const benchmark =
    !slug.includes('\0') &&
    (await manager.findOne(Benchmark, { where: { slug }, lock: lock && { mode: LOCKS[lock] } }));
  if (!benchmark) throw notFound('benchmark', slug);
  return benchmark;
}
