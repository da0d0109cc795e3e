import { isPublic, type EventType } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import type { Benchmark } from '../entities/index.js';

/**
 * For a disabled webhook the event is given up at once, so that an admin can still send it later.
 * The lock keeps a webhook that is being removed from failing the event's transaction.
 */
const QUEUE = `
  INSERT INTO deliveries (webhook_id, event_id, purpose, status, error, finished_at)
  SELECT id, $1, 'event', CASE WHEN is_disabled THEN 'failed' ELSE 'waiting' END,
    CASE WHEN is_disabled THEN 'disabled' END, CASE WHEN is_disabled THEN now() END
  FROM webhooks WHERE $2 = ANY (events) AND (benchmark_id IS NULL OR benchmark_id = $3)
  FOR KEY SHARE`;

/** Puts an event in the outbox, once for each webhook that asks for it. */
export async function queueWebhooks(
  manager: EntityManager,
  benchmark: Benchmark,
  event: { id: string; type: EventType },
): Promise<void> {
  if (isPublic(benchmark)) await manager.query(QUEUE, [event.id, event.type, benchmark.id]);
}
