import { AuditEvent, Submission, Team, User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { Any, DataSource, type EntityManager } from 'typeorm';
import { addressBook, withAddress, type AddressBook } from '../../platform/access/address-book.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { isUuid, type Person } from '../../platform/http/schemas.js';
import type { AuditLog, LogQuery } from './audit-log.schemas.js';
import { actionsIn, findEvents, NAMED } from './find-events.js';

@Injectable()
export class AuditLogService {
  constructor(private readonly db: DataSource) {}

  /** For an admin. */
  ofSite(query: LogQuery): Promise<AuditLog> {
    return this.page(query, withAddress);
  }

  async ofBenchmark(organiser: User, name: string, query: LogQuery): Promise<AuditLog> {
    const { id, slug } = await findBenchmark(this.db.manager, name);
    const present = await addressBook(this.db.manager, organiser, id);
    return this.page({ ...query, benchmark: slug }, present);
  }

  /** Newest first. It shows no address, but can be searched for those in the reader's book. */
  private async page(query: LogQuery, present: AddressBook): Promise<AuditLog> {
    const { manager } = this.db;
    const [rows, total] = await findEvents(manager, query, present);
    const names = await namesFor(manager, rows);
    const named = (id: string | null): Person | null => {
      const name = names.get(id);
      return id && name !== undefined ? { id, name } : null;
    };
    const events = rows.map(({ id, at, action, actorId, userId, benchmark, details }) => ({
      id,
      at: at.toISOString(),
      action,
      actor: named(actorId),
      user: named(userId),
      benchmark,
      details: withNames({ ...details }, names),
    }));
    return { total, events, actions: await actionsIn(manager, query.benchmark) };
  }
}

/** Today's names of the users, teams and entries that these events refer to, by id. */
async function namesFor(
  manager: EntityManager,
  events: AuditEvent[],
): Promise<Map<unknown, string>> {
  const ids = events
    .flatMap(({ actorId, userId, details }) => [
      actorId,
      userId,
      ...Object.values<unknown>({ ...details }),
    ])
    .filter((value) => typeof value === 'string' && isUuid(value));
  const names = new Map<unknown, string>();
  for (const entity of [User, Team, Submission]) {
    const options = {
      select: { id: true, name: true },
      where: { id: Any([...new Set(ids)] as string[]) },
    };
    for (const { id, name } of await manager.find<Person>(entity, options)) names.set(id, name);
  }
  return names;
}

/** A name that was logged stays. One that is a user's was left out, and is filled in here. */
function withNames(
  details: Record<string, unknown>,
  names: Map<unknown, string>,
): Record<string, unknown> {
  for (const key of NAMED.filter((one) => one in details)) {
    const [own, ofUser] = [names.get(details[key]), names.get(details[`${key}Namesake`])];
    // A team of one may have a number after its user's name.
    details[`${key}Name`] ??= own?.startsWith(ofUser ?? '') ? own : ofUser;
    delete details[`${key}Namesake`];
  }
  return details;
}
