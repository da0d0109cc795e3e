import { createHmac, timingSafeEqual } from 'node:crypto';
import { NEWS_TYPES, type EventType } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { PLACEHOLDER_ADDRESS } from '../entities/index.js';
import { deriveKey } from '../startup/data-key.js';

/**
 * The users `u` who get the event $1 by mail. They take part in its benchmark: they are invited, in
 * a team, or have sent an entry. They may see it, their address is known to be theirs, and they have
 * not turned the mail off.
 */
const RECIPIENTS = `
  FROM events e JOIN benchmarks b ON b.id = e.benchmark_id
  JOIN users u ON u.id IN (
    SELECT user_id FROM participants WHERE benchmark_id = b.id
    UNION SELECT user_id FROM team_members WHERE benchmark_id = b.id
    UNION SELECT s.user_id FROM submissions s JOIN phases p ON p.id = s.phase_id
      WHERE p.benchmark_id = b.id AND NOT s.dry_run)
  WHERE e.id = $1 AND b.status <> 'draft'
    AND (b.visibility = 'public' OR u.is_admin
      OR EXISTS (SELECT FROM participants WHERE benchmark_id = b.id AND user_id = u.id)
      OR EXISTS (SELECT FROM organisers WHERE benchmark_id = b.id AND user_id = u.id))
    AND u.status = 'active' AND u.email_confirmed AND u.news_by_mail
    AND u.email <> '${PLACEHOLDER_ADDRESS}'`;

const QUEUE = `
  INSERT INTO deliveries (user_id, event_id, purpose)
  SELECT u.id, e.id, 'news' ${RECIPIENTS} AND (SELECT sends_mail FROM site)`;

/** Puts a piece of news in the outbox, once for each of its recipients. */
export async function queueNewsMail(
  manager: EntityManager,
  event: { id: string; type: EventType },
): Promise<void> {
  if (NEWS_TYPES.some((type) => type === event.type)) await manager.query(QUEUE, [event.id]);
}

/** Asked again as a mail is sent, since its user may have left or opted out while it waited. */
export async function isRecipient(
  manager: EntityManager,
  eventId: string,
  userId: string,
): Promise<boolean> {
  const query = `SELECT u.id ${RECIPIENTS} AND u.id = $2`;
  return (await manager.query<unknown[]>(query, [eventId, userId])).length > 0;
}

/** Whoever holds this can turn off that user's news by mail, and do nothing else. It does not expire. */
export function unsubscribeKey(userId: string, dataKey: Buffer): string {
  const signature = createHmac('sha256', deriveKey(dataKey, 'unsubscribe')).update(userId);
  return `${userId}.${signature.digest('base64url')}`;
}

/** The user's id, if the site made this key. */
export function ownerOfUnsubscribeKey(key: string, dataKey: Buffer): string | undefined {
  const [userId] = key.split('.');
  const [given, right] = [key, unsubscribeKey(userId, dataKey)].map((one) => Buffer.from(one));
  return given.length === right.length && timingSafeEqual(given, right) ? userId : undefined;
}
