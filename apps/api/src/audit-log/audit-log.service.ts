import { AuditEvent, User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, In } from 'typeorm';
import { z } from 'zod';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { person, personSchema, type PageQuery, type Person } from '../http/schemas.js';

const eventSchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  action: z.string(),
  actor: personSchema.nullable().describe("Null for the server's command line."),
  user: personSchema.nullable().describe('Whom it was done to.'),
  benchmark: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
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
    const ids = rows
      .flatMap(({ actorId, userId }) => [actorId, userId])
      .filter((id) => id !== null);
    const users = await manager.findBy(User, { id: In([...new Set(ids)]) });
    const people = new Map<string | null, User>(users.map((user) => [user.id, user]));
    const named = (id: string | null): Person | null => {
      const user = people.get(id);
      return user ? person(user) : null;
    };
    const events = rows.map(({ id, at, action, actorId, userId, benchmark, details }) => ({
      id,
      at: at.toISOString(),
      action,
      actor: named(actorId),
      user: named(userId),
      benchmark,
      details: { ...details },
    }));
    return { total, events };
  }
}
