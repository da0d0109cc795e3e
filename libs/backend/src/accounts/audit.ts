import type { EntityManager } from 'typeorm';
import { AuditEvent, type User } from '../entities/index.js';

/** Call it in the action's own transaction. `details` may hold no name, address or secret. */
export async function audit(
  manager: EntityManager,
  actor: User | null,
  action: string,
  about: Partial<Pick<AuditEvent, 'userId' | 'benchmark' | 'details'>>,
): Promise<void> {
  await manager.insert(AuditEvent, { action, actorId: actor?.id ?? null, ...about });
}
