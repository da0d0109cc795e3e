import type { EntityManager } from 'typeorm';
import { LeakageCheck, TestSetVersion } from '../entities/index.js';

/** Forgets a version's audit, and what was published of it. */
export async function dropLeakageCheck(manager: EntityManager, testSetId: string): Promise<void> {
  await manager.delete(LeakageCheck, { testSetId });
  await manager.update(TestSetVersion, testSetId, { publishedLeakage: null });
}

/** Call it under the benchmark's exclusive lock. */
export async function queueLeakageCheck(
  manager: EntityManager,
  testSetId: string,
  requestId: string | null,
): Promise<LeakageCheck> {
  await dropLeakageCheck(manager, testSetId);
  return manager.save(manager.create(LeakageCheck, { testSetId, requestId, isBackground: true }));
}

export const totalLeftOut = ({ leftOut }: Pick<TestSetVersion, 'leftOut'>): number =>
  Object.values(leftOut).reduce((sum, count) => sum + count, 0);
