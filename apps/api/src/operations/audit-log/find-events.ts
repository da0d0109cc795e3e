import { AuditEvent, User } from '@holdout/backend';
import { Raw, type EntityManager, type FindOperator, type SelectQueryBuilder } from 'typeorm';
import type { AddressBook } from '../../platform/access/address-book.js';
import { isStartOfId } from '../../platform/http/schemas.js';
import { searchPattern } from '../../platform/http/search-pattern.js';
import type { LogQuery } from './audit-log.schemas.js';

const ID = '[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}';

/** The keys of an event's details that hold the id of something with a name. */
export const NAMED = ['team', 'into', 'submission'];

/** PostgreSQL reads no key of a JSON text that has an escaped NUL or half a surrogate pair. */
const READABLE_DETAILS = String.raw`CAST(
  regexp_replace(CAST(e.details AS text), '\\u[0-9a-f]{4}', '\\u0020', 'g') AS json)`;

/**
 * An id in the details is searched as the name that it stands for, or "ada" would match its digits.
 * That holds only where the reply shows the name: an organiser can type any id into a reason.
 */
const MATCHES = `(
  e.action ~ :pattern OR replace(e.action, '-', ' ') ~ :pattern OR e.benchmark ~ :pattern
  OR e.actor_id = ANY (:people) OR e.user_id = ANY (:people)
  OR regexp_replace(CAST(e.details AS text), :id, '', 'g') ~ :inJson
  OR EXISTS (SELECT FROM json_each_text(${READABLE_DETAILS}) detail
    WHERE detail.key = ANY (:keys) AND detail.value IN (
      SELECT CAST(id AS text) FROM users WHERE name ~ :pattern
      UNION ALL SELECT CAST(id AS text) FROM teams WHERE name ~ :pattern
      UNION ALL SELECT CAST(id AS text) FROM submissions WHERE name ~ :pattern)))`;

const MENTIONS = `strpos(concat(e.actor_id, ' ', e.user_id, ' ', e.details), lower(:search)) > 0`;

const eventsOf = (manager: EntityManager, benchmark?: string): SelectQueryBuilder<AuditEvent> =>
  manager.createQueryBuilder(AuditEvent, 'e').where(benchmark ? { benchmark } : {});

/** One page of the events that match, newest first, and how many there are in all. */
export async function findEvents(
  manager: EntityManager,
  { benchmark, search, action, person, since, before, limit, offset }: LogQuery,
  present: AddressBook,
): Promise<[AuditEvent[], number]> {
  const events = eventsOf(manager, benchmark);
  if (action) events.andWhere({ action });
  if (person) events.andWhere('(e.actor_id = :person OR e.user_id = :person)', { person });
  if (since) events.andWhere('e.at >= :since', { since });
  if (before) events.andWhere('e.at < :before', { before });
  if (search) {
    const pattern = searchPattern(search);
    const inJson = searchPattern(JSON.stringify(search).slice(1, -1));
    const people = await peopleMatching(manager, pattern, present);
    const matches = isStartOfId(search) ? `(${MATCHES} OR ${MENTIONS})` : MATCHES;
    const keys = NAMED.flatMap((key) => [key, `${key}Namesake`]);
    events.andWhere(matches, { search, pattern, inJson, people, keys, id: ID });
  }
  return events.orderBy('e.id', 'DESC').offset(offset).limit(limit).getManyAndCount();
}

/** An address counts only if the reader may see it, or searches would spell it out. */
async function peopleMatching(
  manager: EntityManager,
  pattern: string,
  present: AddressBook,
): Promise<string[]> {
  const matches = (): FindOperator<string> =>
    Raw((column) => `${column} ~ :pattern`, { pattern }) as FindOperator<string>;
  const byName = await manager.findBy(User, { name: matches() });
  const byAddress = await manager.findBy(User, { email: matches() });
  return [...byName, ...byAddress.filter((user) => present(user).email)].map(({ id }) => id);
}

export async function actionsIn(manager: EntityManager, benchmark?: string): Promise<string[]> {
  const rows = await eventsOf(manager, benchmark)
    .select('e.action', 'action')
    .distinct()
    .orderBy('e.action')
    .getRawMany<{ action: string }>();
  return rows.map(({ action }) => action);
}
