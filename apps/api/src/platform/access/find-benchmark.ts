import { Benchmark, BENCHMARK_LOCKS } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { notFound } from '../http/api-error.js';

/** Throws a 404 if there is none. For the locks, see `lockBenchmark`. */
export async function findBenchmark(
  manager: EntityManager,
  slug: string,
  lock?: keyof typeof BENCHMARK_LOCKS,
): Promise<Benchmark> {
  // PostgreSQL refuses a NUL even in a comparison.
  const benchmark =
    !slug.includes('\0') &&
    (await manager.findOne(Benchmark, {
      where: { slug },
      lock: lock && { mode: BENCHMARK_LOCKS[lock] },
    }));
  if (!benchmark) throw notFound('benchmark', slug);
  return benchmark;
}
