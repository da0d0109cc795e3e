import { Benchmark, type User } from '@holdout/backend';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';

/** The SQL condition for a benchmark `b` that anyone may see. */
export const IS_PUBLIC = `(b.status <> 'draft' AND b.visibility = 'public')`;

const VISIBLE = `(
  ${IS_PUBLIC}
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
