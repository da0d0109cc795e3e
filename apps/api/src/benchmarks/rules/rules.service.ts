import { Acceptance, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Requester } from '../../platform/access/access.js';
import { Actions, warningsOf } from '../../platform/access/actions.js';
import { addressBook } from '../../platform/access/address-book.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { PageQuery } from '../../platform/http/schemas.js';
import type { Accept, AcceptanceList, Rules, RulesChange } from './rules.schemas.js';
import { acceptanceOf, termsVersion } from './terms.js';

/** The rules of taking part. */
@Injectable()
export class RulesService {
  constructor(
    private readonly db: DataSource,
    private readonly actions: Actions,
  ) {}

  async get(caller: User | undefined, slug: string): Promise<Rules> {
    const benchmark = await findBenchmark(this.db.manager, slug);
    const { id, status, visibility, maxTeamSize, teamsLocked, terms } = benchmark;
    const rules = { status, visibility, maxTeamSize, teamsLocked };
    if (terms === null) return { ...rules, terms };
    const accepted = caller && (await acceptanceOf(this.db.manager, caller.id, id, terms));
    const acceptedAt = accepted?.createdAt.toISOString() ?? null;
    return {
      ...rules,
      terms: { text: terms, version: termsVersion(terms), acceptedAt },
    };
  }

  async change(requester: Requester, slug: string, change: RulesChange): Promise<Rules> {
    if (Object.keys(change).length === 0) return this.get(requester.user, slug);
    const version = change.terms ? termsVersion(change.terms) : undefined;
    const decision = await this.actions.take(requester, slug, () => ({
      action: { type: 'changeRules', change, termsVersion: version },
    }));
    return { ...(await this.get(requester.user, slug)), ...warningsOf(decision) };
  }

  async accept(user: User, slug: string, { version }: Accept): Promise<Rules> {
    const { id: benchmarkId, terms } = await findBenchmark(this.db.manager, slug);
    if (terms === null || version !== termsVersion(terms)) {
      throw new ApiError(409, 'terms-changed', 'These are not the present terms. Read them again.');
    }
    const acceptance = { benchmarkId, userId: user.id, termsVersion: version };
    await this.db
      .createQueryBuilder()
      .insert()
      .into(Acceptance)
      .values(acceptance)
      .orIgnore()
      .execute();
    return this.get(user, slug);
  }

  async acceptances(
    caller: User,
    slug: string,
    { limit, offset }: PageQuery,
  ): Promise<AcceptanceList> {
    const { manager } = this.db;
    const { id: benchmarkId } = await findBenchmark(manager, slug);
    const present = await addressBook(manager, caller, benchmarkId);
    const [rows, total] = await manager.findAndCount(Acceptance, {
      where: { benchmarkId },
      relations: { user: true },
      order: { createdAt: 'ASC', id: 'ASC' },
      skip: offset,
      take: limit,
    });
    const acceptances = rows.map((row) => ({
      user: present(row.user),
      version: row.termsVersion,
      at: row.createdAt.toISOString(),
    }));
    return { total, acceptances };
  }
}
