import { Delivery } from '@holdout/backend';
import type { DataSource } from 'typeorm';

/**
 * A worker sends one message of a lane at a time, and all lanes at once. So a receiver that hangs
 * holds up only its own events, and news to a thousand people holds up no one's sign-in link.
 */
const LANE = `CASE
  WHEN purpose = 'event' THEN webhook_id::text
  WHEN purpose = 'test' THEN id::text
  WHEN purpose = 'news' THEN 'news'
  ELSE 'accounts' END`;

/** The oldest unfinished event of each webhook. The others wait for it, which keeps their order. */
const HEADS = `ARRAY(
  SELECT (
    SELECT min(position) FROM deliveries
    WHERE webhook_id = webhooks.id AND finished_at IS NULL AND purpose = 'event'
  ) FROM webhooks)`;

/** Setting `due_at` ahead keeps other workers off it, and brings it back if this one dies. */
const CLAIM = `
  UPDATE deliveries
  SET status = 'sending', attempts = attempts + 1, due_at = now() + make_interval(secs => $3)
  WHERE id = (
    SELECT id FROM deliveries
    WHERE finished_at IS NULL AND due_at <= now() AND ${LANE} <> ALL($1)
      AND (user_id IS NULL OR $2) AND (purpose <> 'event' OR position = ANY(${HEADS}))
    ORDER BY due_at, position LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING id, ${LANE} AS lane`;

/** Takes the next message that is due, of a lane that is not busy. */
export async function claim(
  db: DataSource,
  terms: { busyLanes: string[]; canMail: boolean; leaseSeconds: number },
): Promise<{ delivery: Delivery; lane: string } | null> {
  const [rows] = await db.query<[{ id: string; lane: string }[], number]>(CLAIM, [
    terms.busyLanes,
    terms.canMail,
    terms.leaseSeconds,
  ]);
  if (rows.length === 0) return null;
  const delivery = await db.manager.findOneBy(Delivery, { id: rows[0].id });
  return delivery && { delivery, lane: rows[0].lane };
}
