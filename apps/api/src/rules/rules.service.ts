import { Acceptance, audit, Benchmark, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { ApiError } from '../http/api-error.js';
import { person, type PageQuery } from '../http/schemas.js';
import type { Accept, AcceptanceList, Rules, RulesChange } from './rules.schemas.js';
import { acceptanceOf, termsVersion } from './terms.js';

/** The rules of taking part. They are not in the definition, so a push leaves them alone. */
@Injectable()
export class RulesService {
  constructor(private readonly db: DataSource) {}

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

  async change(organiser: User, slug: string, change: RulesChange): Promise<Rules> {
    if (Object.keys(change).length === 0) return this.get(organiser, slug);
    await this.db.transaction(async (manager) => {
      await manager.update(Benchmark, (await findBenchmark(manager, slug, 'exclusive')).id, change);
      const details = {
        ...change,
        ...(change.terms && { termsVersion: termsVersion(change.terms) }),
      };
      await audit(manager, organiser, 'rules-changed', { benchmark: slug, details });
    });
    return this.get(organiser, slug);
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

  async acceptances(slug: string, { limit, offset }: PageQuery): Promise<AcceptanceList> {
    const [rows, total] = await this.db.manager.findAndCount(Acceptance, {
      where: { benchmarkId: (await findBenchmark(this.db.manager, slug)).id },
      relations: { user: true },
      order: { createdAt: 'ASC', id: 'ASC' },
      skip: offset,
      take: limit,
    });
    const acceptances = rows.map((row) => ({
      user: person(row.user),
      version: row.termsVersion,
      at: row.createdAt.toISOString(),
    }));
    return { total, acceptances };
  }
}
