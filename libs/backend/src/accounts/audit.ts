import type { EntityManager } from 'typeorm';
import { AuditEvent } from '../entities/index.js';

/** Call it in the action's own transaction. `details` may hold no user's name or address, and no secret. */
export async function audit(
  manager: EntityManager,
  actor: { id: string | null } | null,
  action: string,
  about: Partial<Pick<AuditEvent, 'userId' | 'benchmark' | 'details'>>,
): Promise<void> {
  await manager.insert(AuditEvent, { action, actorId: actor?.id ?? null, ...about });
}
