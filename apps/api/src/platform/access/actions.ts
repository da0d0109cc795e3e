import { allowed, carryOut, User, type Benchmark, type StateScope } from '@holdout/backend';
import { warningsIn, type Action, type Actor, type Allowed, type Notice } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Requester } from './access.js';
import { findBenchmark } from './find-benchmark.js';
import { organises, requireActive } from './roles.js';

interface Plan {
  action: Action;
  scope?: StateScope;
  now?: Date;
  /** Writes what the rules know nothing of, in the same transaction, if they allow the action. */
  finish?: (decision: Allowed) => Promise<unknown>;
}

/** The way from a route to the rules. A refusal is thrown, and the problem filter gives its status. */
@Injectable()
export class Actions {
  constructor(private readonly db: DataSource) {}

  /** `plan` runs under the benchmark's exclusive lock. */
  async take(
    { user, askFirst }: Requester,
    slug: string,
    plan: (manager: EntityManager, benchmark: Benchmark) => Plan | Promise<Plan>,
  ): Promise<Allowed> {
    const decided = await this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      const actor = await lockActor(manager, user, slug);
      const { action, finish, ...options } = await plan(manager, benchmark);
      const decision = await carryOut(manager, benchmark, actor, action, { ...options, askFirst });
      if (decision.isAllowed) await finish?.(decision);
      return decision;
    });
    return allowed(decided);
  }
}

export async function actorOf(manager: EntityManager, user: User, slug: string): Promise<Actor> {
  return { id: user.id, name: user.name, isOrganiser: await organises(manager, user, slug) };
}

/** The user's row is locked, so that they cannot be erased or suspended halfway. */
export async function lockActor(
  manager: EntityManager,
  { id }: User,
  slug: string,
): Promise<Actor> {
  const user = await manager.findOneOrFail(User, {
    where: { id },
    lock: { mode: 'for_no_key_update' },
  });
  requireActive(user);
  return actorOf(manager, user, slug);
}

/** The `warnings` of a reply, which has that field only if there are any. */
export function warningsOf({ consequences }: Allowed): { warnings?: Notice[] } {
  const warnings = warningsIn(consequences);
  return warnings.length > 0 ? { warnings } : {};
}
