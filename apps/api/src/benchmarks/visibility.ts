import { Benchmark, type User } from '@holdout/backend';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';

const VISIBLE = `(
  (b.status <> 'draft' AND b.visibility = 'public')
  OR (b.status <> 'draft' AND EXISTS (SELECT FROM participants p WHERE p.benchmark_id = b.id AND p.user_id = :user))
  OR EXISTS (SELECT FROM organisers o WHERE o.benchmark_id = b.id AND o.user_id = :user))`;

/** The benchmarks that exist for this caller. */
export function visibleBenchmarks(
  manager: EntityManager,
  caller: User | undefined,
): SelectQueryBuilder<Benchmark> {
  const all = manager.createQueryBuilder(Benchmark, 'b');
  return caller?.isAdmin ? all : all.where(VISIBLE, { user: caller?.id ?? null });
}

export async function canSee(
  manager: EntityManager,
  caller: User | undefined,
  slug: string,
): Promise<boolean> {
  return !slug.includes('\0') && visibleBenchmarks(manager, caller).andWhere({ slug }).getExists();
}
