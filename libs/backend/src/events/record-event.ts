import type { Happening } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { BenchmarkEvent, type Benchmark } from '../entities/index.js';
import { queueNewsMail } from '../outbox/news-mail.js';
import { queueWebhooks } from '../outbox/queue-webhooks.js';

/**
 * Stores an event, and queues what tells of it. Call it in the transaction of the thing that
 * happened, with the benchmark as that leaves it. Returns the event's id, or null if none was stored:
 * its entry has one with this `key` already, or the benchmark is a draft, where nothing is news.
 */
export async function recordEvent(
  manager: EntityManager,
  benchmark: Benchmark,
  event: Happening,
): Promise<string | null> {
  if (benchmark.status === 'draft' && event.type !== 'announcement') return null;
  const inserted = await manager
    .createQueryBuilder()
    .insert()
    .into(BenchmarkEvent)
    .values({ ...event, benchmarkId: benchmark.id, at: event.at ?? new Date() })
    .orIgnore()
    .returning('id')
    .updateEntity(false)
    .execute();
  const id = (inserted.raw as { id: string }[]).at(0)?.id;
  if (!id) return null;
  await queueWebhooks(manager, benchmark, { id, type: event.type });
  await queueNewsMail(manager, { id, type: event.type });
  return id;
}
