import { audit, Organiser, Participant, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { addressBook } from '../../platform/access/address-book.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import type { Person } from '../../platform/http/schemas.js';
import { findUser } from '../users/user-rows.js';

const ROLES = { organiser: Organiser, participant: Participant };

type Role = keyof typeof ROLES;

/** Who holds a role in one benchmark. */
@Injectable()
export class RolesService {
  constructor(private readonly db: DataSource) {}

  async list(role: Role, caller: User, slug: string): Promise<Person[]> {
    const { manager } = this.db;
    const { id: benchmarkId } = await findBenchmark(manager, slug);
    const rows = await manager.find(ROLES[role], {
      where: { benchmarkId },
      relations: { user: true },
      order: { createdAt: 'ASC', user: { name: 'ASC', email: 'ASC' } },
    });
    const present = await addressBook(manager, caller, benchmarkId);
    return rows.map(({ user }) => present(user));
  }

  async set(
    role: Role,
    change: 'added' | 'removed',
    caller: User,
    slug: string,
    name: string,
  ): Promise<Person[]> {
    await this.db.transaction(async (manager) => {
      const { id: benchmarkId } = await findBenchmark(manager, slug, 'exclusive');
      const { id: userId } = await findUser(manager, name);
      const [entity, row, isAdded] = [ROLES[role], { benchmarkId, userId }, change === 'added'];
      if ((await manager.existsBy(entity, row)) === isAdded) return;
      await (isAdded ? manager.insert(entity, row) : manager.delete(entity, row));
      await audit(manager, caller, `${role}-${change}`, { benchmark: slug, userId });
    });
    return this.list(role, caller, slug);
  }
}
