import { AuditEvent, Submission, Team, User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { Any, DataSource, type EntityManager } from 'typeorm';
import { z } from 'zod';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { isUuid, personSchema, type PageQuery, type Person } from '../../platform/http/schemas.js';

const eventSchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  action: z.string(),
  actor: personSchema.nullable().describe("Null for the server's clock and command line."),
  user: personSchema.nullable().describe('Whom it was done to.'),
  benchmark: z.string().nullable(),
  details: z
    .record(z.string(), z.unknown())
    .describe(
      'Beside the id `team`, `into` or `submission` stands its name, as `teamName` and so on.',
    ),
});

export const auditLogSchema = z
  .object({ total: z.int(), events: z.array(eventSchema) })
  .meta({ id: 'AuditLog' });
export type AuditLog = z.infer<typeof auditLogSchema>;

@Injectable()
export class AuditLogService {
  constructor(private readonly db: DataSource) {}

  /** Newest first. */
  async page({ limit, offset }: PageQuery, slug?: string): Promise<AuditLog> {
    const { manager } = this.db;
    const [rows, total] = await manager.findAndCount(AuditEvent, {
      where: slug === undefined ? {} : { benchmark: (await findBenchmark(manager, slug)).slug },
      order: { id: 'DESC' },
      skip: offset,
      take: limit,
    });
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
    return { total, events };
  }
}

/** The keys of an event's details that hold the id of something with a name. */
const NAMED = ['team', 'into', 'submission'];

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
